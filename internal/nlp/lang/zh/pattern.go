package zh

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/nlp"
	"termsift/internal/nlp/lang"
)

// Chinese has closed classes that its treebank tags as nouns, verbs or adjectives.
const (
	prefix       = iota + 1 // a bound one-character word that builds nouns, whatever its tag: 无铅汽油, 防盗系统, 单文件组件
	localizer               // ends a phrase like a postposition (市场上), but may occur inside a term (车内空间)
	determiner              // a demonstrative or a quantifier
	functionWord            // a copula, a preposition, a longer postposition, "and so on", or a temporal deictic
	english                 // a function word in a passage of English, which is tagged as a name
	clauseWord              // a light or reporting verb, or a grammatical adverb
	kindSuffix              // makes a modifier of a numeral: 2型, 三维
	measureWord             // counts things after a numeral: 两款
	loosePrefix             // builds nouns, but more often has another use: 不确定性, 后处理, 金属间化合物
	nounSuffix              // ends a noun, whatever its tag: 应变率, 功率谱
	conjunction             // 人与自然
	aspectMarker            // follows a finite verb
)

// wordClasses has each word in both scripts.
var wordClasses = indexWordLists([]string{
	prefix:    "无 無 非 防 抗 超 可 自 单 單 双 雙 多 半 跨 反 逆 亚 亞 准 準 伪 偽 微 预 預 免 耐",
	localizer: "上 下 内 內 里 裡 裏 外 时 時 来 來 起 旁 边 邊",
	determiner: "一些 不少 许多 許多 很多 众多 眾多 更多 大量 部分 大部分 多数 多數 所有 任何 其他 其它 各种 各種 各类 各類 " +
		"整个 整個 有关 有關 上述 该 該 此 各 每 某 几 幾",
	functionWord: "在 于 於 是 为 為 等 等等 之间 之間 之后 之後 之前 之中 之一 以上 以下 以来 以來 以后 以後 以前 以内 以內 以外 左右 附近 期间 期間 方面 当中 當中 " +
		"目前 当前 當前 现在 現在 如今 最近 近日 日前 近期 近年 此前 此次 本次 当时 當時 同时 同時 今天 今日 昨天 昨日 明天 今年 去年 明年 当年 當年 当天 當天",
	english: "the The a an of in In on at to for by with from as and or but not that this is are was were be have has had do it It I you he she we they my his her",
	clauseWord: "有 让 讓 使 说 說 称 稱 看 去 到 给 給 要 想 做 作 用 令 叫 请 請 像 如 达 達 占 佔 至 出 得 获 獲 问 問 走 买 買 卖 賣 吃 住 找 拿 带 帶 没 沒 算 见 見 " +
		"进行 進行 认为 認為 成为 成為 作为 作為 具有 拥有 擁有 没有 沒有 包括 属于 屬於 位于 位於 来自 來自 达到 達到 得到 受到 看到 找到 感到 觉得 覺得 " +
		"知道 告诉 告訴 指出 提出 表明 透露 获悉 獲悉 据悉 據悉 采用 採用 采取 採取 给予 給予 予以 加以 使得 导致 導致 造成 带来 帶來 取得 出现 出現 就是 还是 還是 也是 不是 都是 只是 还有 還有 只有 " +
		"已经 已經 曾经 曾經 正在 非常 十分 比较 比較 更加 特别 特別 尤其 甚至 一直 仍然 依然 已然 其实 其實 当然 當然 确实 確實 几乎 幾乎 可能 也许 也許 或许 或許 大约 大約 一定 往往 经常 經常 通常 " +
		"不断 不斷 逐渐 逐漸 逐步 终于 終於 首先 其次 最后 最後 然后 然後 随后 隨後 即将 即將 将要 將要 再次 分别 分別 一起 共同 真正 真的 到底 究竟 根本 只能 不再 不仅 不僅 至少 越来越 越來越 进一步 進一步 相当 相當 如何 怎么 怎麼 这样 這樣 那么 那麼 因此 所以 此外 另外",
	kindSuffix: "型 级 級 期 类 類 维 維 阶 階 相 代 轴 軸 缸 价 價 极 極 核 速 冲程 衝程 通道 进制 進制 号 號",
	measureWord: "个 個 款 辆 輛 种 種 位 名 家 条 條 项 項 台 臺 部 只 件 张 張 本 份 套 批 座 所 场 場 年 月 日 天 岁 歲 人 万 萬 亿 億 倍 些 块 塊 片 " +
		"支 篇 章 句 步 起 例 组 組 米 公里 小时 小時 分钟 分鐘 秒 吨 噸 美元 大 群 系列",
	loosePrefix:  "不 再 全 前 后 後 间 間 中 共 互 副 新",
	nounSuffix:   "率 度 谱 譜 感 化 学 學 论 論 量 性 力 器 机 機 剂 劑 法 式 体 體 值 比 数 數 流 波 链 鏈 包 锁 鎖",
	conjunction:  "与 與 和",
	aspectMarker: "了 着 著 过 過",
})

// getWordClass returns wordClasses[word]. Most words start with a character that starts no listed word.
func getWordClass(word string) int {
	switch initial, size := utf8.DecodeRuneInString(word); {
	case int(initial) >= len(characterClasses):
		return 0
	case size == len(word):
		return int(characterClasses[initial].own)
	case characterClasses[initial].startsLongerWord:
		return wordClasses[word]
	}
	return 0
}

// characterClass has the class of a one-character word, and whether the character starts a longer word of wordClasses.
type characterClass struct {
	own              uint8
	startsLongerWord bool
}

var characterClasses = func() (table [1 << 16]characterClass) {
	for word, class := range wordClasses {
		if initial, size := utf8.DecodeRuneInString(word); size == len(word) {
			table[initial].own = uint8(class)
		} else {
			table[initial].startsLongerWord = true
		}
	}
	return table
}()

// The word classes that resolveRole tests.
const (
	quantifier    = lang.FirstClass << iota // a numeral or a determiner
	numeral                                 // a small number, in digits or Roman numerals
	hanNumeral                              // one from 一 to 十
	oneRune                                 // a word of one character
	boundPrefix                             // the class prefix
	kind                                    // the class kindSuffix
	measure                                 // the class measureWord
	miscutMeasure                           // a measure word that the segmenter joined to its noun
	predicate                               // a verb or an adjective of two characters or more
	morpheme                                // a one-character verb, or a loosePrefix
	suffix                                  // the class nounSuffix
	coordinator                             // the class conjunction
	nominal                                 // a noun of two characters or more
	objectStart                             // a word that shows that the preceding verb is finite
)

var smallNumber = regexp.MustCompile(`^(?:[0-9０-９]{1,2}|[Ⅰ-Ⅻ])$`)

func getRole(word nlp.WordType) lang.Role {
	_, size := utf8.DecodeRuneInString(word.Form)
	isOneRune, class := size == len(word.Form), getWordClass(word.Form)
	role := getRoleByTag(word, class, isOneRune)
	switch {
	case class == prefix:
		return lang.Modifier | boundPrefix | lang.Contextual | lang.AffectsNext
	case class == conjunction:
		return coordinator | lang.Contextual
	case class == nounSuffix:
		role |= suffix | lang.Contextual
	case class == loosePrefix:
		role |= morpheme | lang.Contextual
	case class == kindSuffix:
		role |= kind | lang.Contextual
	case class == measureWord:
		role |= measure
	case len(word.Form) == 2*size && getWordClass(word.Form[:size]) == measureWord && !IsDictionaryWord(word.Form): // 这 款车
		role |= miscutMeasure
	case class == aspectMarker || word.Tag == nlp.PRON:
		role |= objectStart
	}
	switch {
	case isOneRune && size > 1 && strings.ContainsAny(word.Form, "一二三四五六七八九十两兩"):
		return hanNumeral | quantifier | objectStart | lang.Contextual | lang.AffectsNext
	case size > 0 && utf8.RuneCountInString(word.Form) <= 2 && !nlp.HasLetter(word.Form) && smallNumber.MatchString(word.Form):
		return numeral | quantifier | objectStart | lang.Contextual | lang.AffectsNext
	case word.Tag == nlp.NUM && !role.Has(lang.First) || word.Tag == nlp.DET && class != loosePrefix || class == determiner:
		return quantifier | objectStart | lang.AffectsNext
	case isOneRune:
		return role&^(lang.Single|nominal) | oneRune // one character alone is rarely a term, and often a wrong cut
	}
	return role
}

func getRoleByTag(word nlp.WordType, class int, isOneRune bool) lang.Role {
	isNoun := word.Tag == nlp.NOUN || word.Tag == nlp.PROPN
	switch {
	case class == functionWord || class == determiner || class == english || class == clauseWord && !isNoun:
	case !nlp.HasLetter(word.Form) || !lang.IsPlainWord(word.Form):
	case class == localizer || class == loosePrefix:
		if word.Tag == nlp.NOUN || word.Tag == nlp.ADJ {
			return lang.Modifier
		}
	case isNoun:
		return lang.Noun | nominal
	case (word.Tag == nlp.ADJ || word.Tag == nlp.VERB) && !isOneRune:
		return lang.Modifier | predicate | lang.Contextual
	case word.Tag == nlp.VERB: // 转基因食品, 光致发光
		return morpheme | lang.Contextual
	case word.Tag == nlp.ADJ:
		return lang.Modifier
	case word.Tag == nlp.ADV && !isOneRune: // before a verb that is used as a noun: 深度学习
		return lang.Modifier
	case word.Tag == nlp.NUM || word.Tag == nlp.X: // one that contains a Latin letter: 3G, 1.6L
		if strings.ContainsFunc(word.Form, func(r rune) bool { return unicode.Is(unicode.Latin, r) }) {
			return lang.Modifier
		}
	}
	return 0
}

func resolveRole(previous, current, next lang.Role) lang.Role {
	role := current
	switch {
	case current.Has(predicate) && !next.Has(objectStart):
		role |= lang.WeakLast
	case current.Has(suffix) && previous.Has(nominal|predicate):
		role |= lang.Inner | lang.Last
	case current.Has(morpheme) && next.Has(lang.First) && !next.Has(morpheme):
		role |= lang.Modifier
	case current.Has(coordinator) && previous.Has(lang.Last) && next.Has(nominal):
		role |= lang.Link
	case current.Has(kind) && previous.Has(numeral|hanNumeral):
		role |= lang.Inner
	case current.Has(numeral|hanNumeral) && next.Has(kind) && !previous.Has(quantifier):
		role |= lang.Modifier
	case current.Has(hanNumeral) && next.Has(lang.First) && !next.Has(measure) && !previous.Has(quantifier): // 三元催化器
		role |= lang.Modifier
	}
	// A candidate starts neither at a measure word, nor inside a compound with a numeral or a prefix.
	if previous.Has(quantifier) && current.Has(oneRune|kind|measure) || previous.Has(hanNumeral|boundPrefix) {
		role &^= lang.First
	}
	if previous.Has(quantifier) && current.Has(miscutMeasure) {
		role &^= lang.First | lang.Single
	}
	return role
}

func isFunctionWord(word string) bool {
	return wordClasses[word] == determiner || wordClasses[word] == functionWord
}

// indexWordLists maps each word of the space-separated lists to the index of the first list that has it.
func indexWordLists(wordLists []string) map[string]int {
	classes := map[string]int{}
	for class, list := range wordLists {
		for word := range strings.FieldsSeq(list) {
			if classes[word] == 0 {
				classes[word] = class
			}
		}
	}
	return classes
}
