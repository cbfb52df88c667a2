package corpus

import "testing"

func TestRepairLayout(t *testing.T) {
	for text, expected := range map[string]string{
		"the heat ex-\nchanger was hot":        "the heat exchanger\nwas hot",
		"thermal con- \r\n  ductivity.":        "thermal conductivity.",
		"ex\u00ad\nchanger and con-\n\nductor": "exchanger\nand conductor",
		"a well-\nknown fact":                  "a well-known\nfact",
		"the Navier-\nStokes law":              "the Navier-Stokes\nlaw",
		"state-of-the-\nart":                   "state-of-the-art",
		"a data-\nbase":                        "a database",
		"co-op or co-\nop":                     "co-op or co-op",
		"pre-\nand post-war, 1990-\n95 -\nx":   "pre-\nand post-war, 1990-\n95 -\nx",
		"cafe\u0301 owner":                     "café owner",
		"magnetic ﬁeld, diﬀerent, ⼈⼝":          "magnetic field, different, 人口",
		"神经 网络 是 一 种 模型 。":                     "神经网络是一种模型。",
		"电力  系统  的  规模":                        "电力系统的规模",
		"冷 却 系 统  自 动 变 速 器":                   "冷却系统  自动变速器",
		"工程师 检查 电力 系统 ， 使用 GPS 定位":             "工程师检查电力系统，使用 GPS 定位",
		"神经 网络 是 一 种 受生物启发的计算模型 。":             "神经 网络 是 一 种 受生物启发的计算模型 。",
		"首页 新闻 体育 汽车 房产":                       "首页 新闻 体育 汽车 房产",
		"首页 新闻 体育 汽车 欢迎光临！":                    "首页 新闻 体育 汽车 欢迎光临！",
		"本报讯 记者昨天从有关部门获悉，新车已经上市。":              "本报讯 记者昨天从有关部门获悉，新车已经上市。",
	} {
		if actual := repairLayout(cleanText(text)); actual != expected {
			t.Errorf("repairLayout(%q) = %q, expected %q", text, actual, expected)
		}
	}
}
