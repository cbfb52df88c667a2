// The view's state, which the URL hash stores: #view=terms&domain=auto&q=fuel&row=….

let route = {};
let isKeyRepeating = false; // browsers rate-limit history updates, so a held key writes the URL once, on release

const buildURLHash = (parameters) => `#${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null))}`;
const parseURLHash = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Changes parameters of the current history entry, without rendering. A null value removes a parameter. */
function replaceRoute(changes) {
  Object.assign(route, changes);
  if (!isKeyRepeating) history.replaceState(history.state, "", buildURLHash(route));
}

/** Adds a history entry with changed parameters, without rendering. */
function pushRoute(changes, state = null) {
  Object.assign(route, changes);
  history.pushState(state, "", buildURLHash(route));
}

/** Adds a history entry with changed parameters and no selection, and renders it. */
function navigateTo(changes) {
  pushRoute({ row: null, detail: null, ...changes });
  renderRoute();
}
