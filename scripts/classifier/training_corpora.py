"""Write the corpora of the classifier's training runs, four for each language.

    training_corpora.py DATA_DIRECTORY OUTPUT_DIRECTORY

"large" has broad domains, and "topics" narrow ones; the labels were drawn from both. "medium" has a part of each broad
domain. "small" has several single documents of each, as domains named DOMAIN.N.
"""

import json
import random
import re
import sys
from collections import defaultdict
from pathlib import Path

from lexicon import read_lines

MEDIUM_BYTES = 200_000
SMALL_BYTES = (1_500, 3_000, 6_000, 12_000, 25_000)
TOPIC_BYTES = {"en": 400_000, "zh": 1_200_000}
MAX_TOPIC_PAGE_BYTES = 25_000
MIN_KEYWORD_COUNT = {"en": 10, "zh": 3}  # in a page of a topic

# A topic is the pages of a source in which its keywords are densest. Validation keeps PARENT-TOPIC in its parent's fold.
TOPICS = {
    "en": {
        "free-text/wikipedia": {
            "programming": "compiler programming subroutine",
            "networking": "TCP Ethernet router Internet",
            "hardware": "processor transistor circuit",
            "mathematics": "theorem topological polynomial",
            "aviation": "aircraft fuselage airline",
            "weapons": "rifle ammunition artillery",
            "machinery": "piston locomotive cylinder",
            "harmony": "chord guitar melody",
            "ballgames": "batsman inning quarterback goalkeeper",
            "boardgames": "chess poker pawn",
            "litigation": "defendant plaintiff statute",
            "liturgy": "liturg sacrament eucharist",
            "cooking": "sauce cuisine ferment",
            "geology": "sediment volcan mineral",
            "pharmacy": "dose symptom infection",
            "imaging": "camera lens pixel",
        },
        "free-text/oanc-government": {"oanc-emissions": "emission boiler", "oanc-auditing": "audit", "oanc-postal": "postal"},
        "free-text/oanc-non-fiction": {"oanc-apparel": "apparel"},
    },
    "zh": {
        "sogou-more/military": {
            "military-aviation": "发动机 航空 飞机",
            "military-electronics": "雷达 通信 软件 卫星",
            "military-industry": "公司 集团",
        },
        "sogou-more/recruitment": {
            "recruitment-marketing": "品牌 营销 产品",
            "recruitment-executives": "总裁 集团 董事长",
            "recruitment-software": "软件 互联网 游戏",
            "recruitment-insurance": "保险 劳动合同",
        },
        "sogou-more/education": {
            "education-finance": "会计 资产 货币",
            "education-computing": "计算机 数据 程序",
            "education-abroad": "签证 留学",
        },
        "free-text/prc-laws": {"law-traffic": "机动车 车辆", "law-tourism": "旅游 景区", "law-banking": "证券 银行"},
    },
}


def read_domains(data: Path, language: str) -> dict[str, list[str]]:
    """Return the texts of each domain."""
    sources: list[tuple[str, slice, str | None]] = {
        "en": [
            ("textbooks/*", slice(None), None),
            ("news/*", slice(400), None),
            ("free-text/oanc-biomed*", slice(None, None, 5), None),
            ("free-text/oanc-travel_guides*", slice(None, None, 3), None),
            ("free-text/oanc-government*", slice(None, None, 2), "oanc-government"),
        ],
        "zh": [
            ("sogou-more/*", slice(None, None, 3), None),
            ("free-text/prc-laws*", slice(None, None, 8), "law"),
            ("free-text/kdconv*", slice(None), None),
            ("free-text/tidb*", slice(None), "it"),
            ("free-text/wikipedia*", slice(None), "wikipedia"),
            ("abstracts/*", slice(None), "science"),
        ],
    }[language]
    domains = defaultdict(list)
    for pattern, selection, name in sources:
        for path in sorted((data / language).glob(pattern)):
            for page in map(json.loads, list(read_lines(path))[selection]):
                is_medicine = name == "science" and re.search("患者|细胞|治疗|临床", page["text"])
                domains["medicine" if is_medicine else name or page["domain"]].append(page["text"])
    return {name: texts for name, texts in domains.items() if name not in ("elections", "media_bias")}


def take_bytes(texts: list[str], start: int, byte_count: int) -> list[str]:
    """Return consecutive texts from index start, truncated to byte_count in total."""
    result = []
    for text in texts[start:] + texts[:start]:
        result.append(text.encode()[:byte_count].decode(errors="ignore"))
        byte_count -= len(text.encode())
        if byte_count <= 0:
            break
    return result


def read_topics(data: Path, language: str) -> dict[str, list[str]]:
    """Return the texts of each topic."""
    topics = {}
    for source, keywords_by_topic in TOPICS[language].items():
        pages = (json.loads(line)["text"] for line in read_lines(data / language / f"{source}.jsonl.zst"))
        texts = list(dict.fromkeys(text.encode()[:MAX_TOPIC_PAGE_BYTES].decode(errors="ignore") for text in pages))
        for topic, keywords in keywords_by_topic.items():
            counts = {text: sum(map(text.count, keywords.split())) for text in texts}
            densities = {text: count / (len(text) + 2000) for text, count in counts.items() if count >= MIN_KEYWORD_COUNT[language]}
            selected = sorted(densities, key=densities.__getitem__, reverse=True)
            topics[topic] = take_bytes(selected, 0, TOPIC_BYTES[language])
    return topics


def write_corpora(data: Path, output: Path) -> None:
    generator = random.Random(1)
    for language in ("en", "zh"):
        large = read_domains(data, language)
        medium = {name: take_bytes(texts, generator.randrange(len(texts)), MEDIUM_BYTES) for name, texts in large.items()}
        small = {
            f"{name}.{index}": take_bytes(texts, generator.randrange(len(texts)), byte_count)
            for name, texts in large.items()
            for index, byte_count in enumerate(SMALL_BYTES)
        }
        for size, domains in (("large", large), ("topics", read_topics(data, language)), ("medium", medium), ("small", small)):
            with (output / f"{language}-{size}.jsonl").open("w", encoding="utf-8") as file:
                for name, texts in domains.items():
                    file.writelines(json.dumps({"domain": name, "text": text}, ensure_ascii=False) + "\n" for text in texts)


if __name__ == "__main__":
    write_corpora(Path(sys.argv[1]), Path(sys.argv[2]))
