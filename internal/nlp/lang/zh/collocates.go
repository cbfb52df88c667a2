package zh

import (
	"termsift/internal/nlp"
	"termsift/internal/nlp/lang"
)

var (
	prepositions = lang.NewWordSet("在 于 於 随 隨 随着 隨著 对于 對於 关于 關於 由于 由於 至于 至於 从 從 自 自从 自從 向 把 被 据 據 与 與 以 按照 依照 根据 根據 沿着 沿著 除了 为了 為了")
	// units are the units of measure that are also verbs.
	units = lang.NewWordSet("升 克 米 度 分 秒 吨 噸 转 轉 伏 瓦 卡 磅 码 碼 挡 擋 档 檔 折")
)

// correctVerb retags prepositions and units. A preposition after a verb is left alone: it is the verb's complement, as
// in 放在, and the parser expects the treebank's tag there.
func correctVerb(previous nlp.Tag, word string) nlp.Tag {
	switch {
	case previous == nlp.NUM && units[word]:
		return nlp.NOUN
	case previous != nlp.VERB && prepositions[word]:
		return nlp.ADP
	}
	return nlp.VERB
}

// nonCollocates combine with any word of their class, so that their pairs say nothing about that word.
var nonCollocates = lang.NewWordSet(
	// Question words and demonstratives.
	"怎么 怎样 怎么样 如何 为何 为什么 何 何时 是否 能否 多少 这样 那样 这么 那么 如此 这 那 其 其中 其它 其他 此 本 该 各 每 某 者 之 所 相关 个 " +
		// Negation, modality, aspect, scope and connectives.
		"不 没 未 无 别 非 勿 不用 不必 不要 不能 不得 不会 不再 不难 不如 无法 无需 可 可以 能 能够 会 要 得 应 应该 必须 " +
		"也 还 又 再 就 才 都 却 则 便 并 而 即 亦 仍 仍然 依然 已 已经 曾 曾经 正 正在 将 即将 将要 刚 刚刚 从来 从未 尚 尚未 先 一直 再也 不得不 实在 固然 往常 反之 " +
		"只 仅 仅仅 只是 只有 就是 还是 也是 不是 都是 真是 共 一共 总共 约 大约 均 皆 全 相 所以 因此 然后 于是 其实 到底 究竟 毕竟 当然 也好 来 去 " +
		// Localizers, quantities, dates and units.
		"上 下 中 内 里 外 前 后 间 处 时 多 余 数 一些 些 等 今 年 月 日 天 季度 号 世纪 年代 月份 周年 元 万元 亿元 美元 倍 岁 " +
		// The suffixes that the treebank splits off.
		"性 化 率 式 型 们")

func isNonCollocate(word string) bool {
	return nonCollocates[word] || nonCollocates[Simplify(word)] || isFunctionWord(word)
}
