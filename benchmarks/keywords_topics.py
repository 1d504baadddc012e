"""Entropy TF-IDF and weighted LDA against their plain forms, on the real reports. It needs no model and no database."""

from statistics import mean, median, stdev

import numpy as np
from timing import CORPUS, ROOT, print_table

from kg.api.extracting import documents_in
from kg.domain.language import language_of
from kg.domain.records import AFFIRMED, Document, Report
from kg.extract.sections import find_sections
from kg.mining.keywords import best_first, count_terms, score_terms
from kg.mining.terms import terms_of
from kg.mining.topics import try_topics
from kg.read.files import find_files
from kg.read.rows import Columns
from kg.training.labels import read_labels

SOURCES = {"zh": CORPUS / "zh", "en": CORPUS / "osha-cranes.csv"}
TOP, TOPICS, SEEDS = 30, (4, 8), range(5)


def terms(document: Document) -> list:
    text = document.text
    return terms_of(Report("", document.id, "", "", language_of(text), text, sections=find_sections(text)))


def labelled_terms(language: str) -> tuple[list[tuple[str, bool]], list[set[str]]]:
    """Each use of a term and whether it lies in a labelled risk phrase; and the terms of each such phrase."""
    uses, phrases = [], []
    for report in read_labels([ROOT / "labels" / "real" / f"{language}-test.jsonl"], [CORPUS], "test"):
        found = [t for t in terms(report.document) if any(a <= t.start < b for a, b in report.covered)]
        risks = [finding for finding in report.findings if finding.status in AFFIRMED]
        inside = [[t for t in found if risk.start < t.end and t.start < risk.end] for risk in risks]
        uses += [(term.key, any(term in phrase for phrase in inside)) for term in found]
        phrases += [{term.key for term in phrase} for phrase in inside if phrase]
    return uses, phrases


def spread(values: list[float], digits: int) -> str:
    return f"{mean(values):.{digits}f} ± {stdev(values):.{digits}f}"


def main() -> None:
    keyword_rows, topic_rows = [], []
    for language, source in SOURCES.items():
        documents = [each for each in documents_in(find_files([source]).files, Columns()) if isinstance(each, Document)]
        counts = count_terms([found for document in documents if (found := terms(document))])
        corpus, scores = f"{language}, {counts.matrix.shape[0]}", score_terms(counts.matrix)
        uses, phrases = labelled_terms(language)
        rankings = {"entropy TF-IDF": scores.score, "plain TF-IDF": scores.tfidf, "frequency": scores.occurrences}
        for name, values in rankings.items():
            best = best_first(values)[:TOP]
            keys = {counts.keys[at] for at in best}
            precision = np.mean([inside for key, inside in uses if key in keys])
            recall = np.mean([not keys.isdisjoint(phrase) for phrase in phrases])
            reach = median(scores.accidents[best])
            keyword_rows.append([corpus, name, reach, f"{precision:.0%}", f"{recall:.0%} of {len(phrases)}"])
        for topics in TOPICS:
            for name, weighted in (("weighted", True), ("plain", False)):
                trials = [try_topics(counts.matrix, topics, weighted=weighted, seed=seed) for seed in SEEDS]
                perplexity, coherence = [t.perplexity for t in trials], [t.coherence for t in trials]
                topic_rows.append([corpus, topics, name, spread(perplexity, 0), spread(coherence, 3)])
    header = ["Reports", f"Top {TOP} by", "Median accidents a keyword", "Uses in a risk phrase", "Risk phrases reached"]
    print_table(header, keyword_rows)
    print_table(["Reports", "Topics", "LDA", "Held-out perplexity", "NPMI coherence"], topic_rows)


if __name__ == "__main__":
    main()
