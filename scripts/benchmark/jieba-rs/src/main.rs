//! Runs jieba-rs on a UTF-8 text file: `jieba-peer tag|tag-hmm|count FILE [--words]`.
//!
//! It prints the CPU seconds of the workload, excluding dictionary loading and input.
//! With `--words`, it prints each line's words instead, separated by tabs.

use std::{env, error::Error, fs, hint::black_box};

use cpu_time::ProcessTime;
use jieba_rs::Jieba;
use rustc_hash::FxHashMap;

const MAX_CANDIDATE_WORDS: usize = 6;

fn count_words(jieba: &Jieba, text: &str, uses_hmm: bool) -> usize {
    text.lines()
        .map(|line| black_box(jieba.tag(line, uses_hmm)).len())
        .sum()
}

fn is_noun(tag: &str) -> bool {
    tag.starts_with('n') || matches!(tag, "vn" | "an" | "eng")
}

fn is_modifier(tag: &str) -> bool {
    is_noun(tag) || matches!(tag, "a" | "b")
}

/// Counts each sequence of nouns and adjectives that ends in a noun. Returns the number of distinct sequences.
fn count_candidates(jieba: &Jieba, text: &str) -> usize {
    let mut counts: FxHashMap<&str, u32> = FxHashMap::default();
    for line in text.lines() {
        let words = jieba.tag(line, false);
        for (index, last) in words.iter().enumerate() {
            if !is_noun(last.tag) {
                continue;
            }
            let preceding = words[..=index].iter().rev().take(MAX_CANDIDATE_WORDS);
            for first in preceding.take_while(|word| is_modifier(word.tag)) {
                *counts
                    .entry(&line[first.byte_start..last.byte_end])
                    .or_default() += 1;
            }
        }
    }
    black_box(counts).len()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [mode, path, flags @ ..] = arguments.as_slice() else {
        return Err("usage: jieba-peer tag|tag-hmm|count FILE [--words]".into());
    };
    let (jieba, text) = (Jieba::new(), fs::read_to_string(path)?);
    let uses_hmm = mode == "tag-hmm";
    if flags == ["--words"] {
        for line in text.lines() {
            let words: Vec<&str> = jieba.tag(line, uses_hmm).iter().map(|t| t.word).collect();
            println!("{}", words.join("\t"));
        }
        return Ok(());
    }
    count_words(&jieba, "预热词性标注模型", uses_hmm); // loads the lazily initialized tables
    let start = ProcessTime::now();
    black_box(match mode.as_str() {
        "tag" | "tag-hmm" => count_words(&jieba, &text, uses_hmm),
        "count" => count_candidates(&jieba, &text),
        _ => return Err(format!("unknown mode {mode:?}; expected tag, tag-hmm or count").into()),
    });
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
