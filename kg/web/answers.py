"""Answers kept in memory. Every request first asks the graph for its state, so none is ever stale."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Event, Thread
from typing import Any, TypeVar

from kg import KgError, KnowledgeGraph
from kg.api.results import Record
from kg.api.risks import unmatched
from kg.domain.language import language_of

Answer = TypeVar("Answer")
QUOTES = 5
_MOST_KEPT = 1000
_SECONDS_BETWEEN_LOOKS = 2


class Answers:
    """What it returns is shared between requests, and must not be changed."""

    def __init__(self, graph: KnowledgeGraph) -> None:
        self.graph = graph
        self._memory: tuple[Record, dict[Hashable, Any]] = ({}, {})
        self._stopping, self._warm = Event(), Event()
        self._warmer = Thread(target=self._keep_warm, daemon=True)

    def risk(self, text: str, quotes: int = QUOTES, lang: str | None = None) -> Record:
        """The same as `KnowledgeGraph.risk`."""
        graph, language = self.graph, lang or language_of(text)
        state, match = graph.state(), graph.match_risk(text)
        if (code := match["code"]) is None:
            return unmatched(match)
        answer = self._kept(state, (code, quotes, language), lambda: graph.risk(code, quotes=quotes, lang=language))
        # The state does not follow each assessment, so what rests on them is read afresh.
        return answer | match | (graph.weak_spots(code) if state["assessed"] else {})

    def of(self, method: Callable[..., Answer], *arguments: Hashable, **options: Hashable) -> Answer:
        """For a method of the graph that reads nothing but accidents."""
        key = (method.__name__, arguments, *sorted(options.items()))
        return self._kept(self.graph.state(), key, lambda: method(*arguments, **options))

    def start_warming(self) -> Event:
        """The event is set once every risk's answer is ready."""
        self.graph.state()
        self._warmer.start()
        return self._warm

    def stop_warming(self) -> None:
        self._stopping.set()
        if self._warmer.is_alive():
            self._warmer.join(5)

    def _kept(self, state: Record, key: Hashable, make: Callable[[], Answer]) -> Answer:
        remembered, kept = self._memory
        if remembered != state:
            kept = {}
            self._memory = state, kept
        answer: Answer | None = kept.get(key)
        if answer is None:
            answer = make()
            # One made while the graph changed belongs to neither state.
            if len(kept) < _MOST_KEPT and self.graph.state() == state:
                kept[key] = answer
        return answer

    def _keep_warm(self) -> None:
        """After a change it waits for the graph to rest, so as not to compete with an ingest."""
        warmed, seen = None, None
        while not self._stopping.is_set():
            # A visitor's own request reports whatever is wrong.
            with suppress(KgError):
                state = self.graph.state()
                if state != warmed and seen in (None, state) and self._prepare(state):
                    warmed = state
                seen = state
            self._warm.set()
            self._stopping.wait(_SECONDS_BETWEEN_LOOKS)

    def _prepare(self, state: Record) -> bool:
        for risk in self.of(self.graph.risk_counts):
            if self._stopping.is_set() or self._memory[0] != state:
                return False
            for lang in ("en", "zh"):
                self.risk(risk["code"], lang=lang)
        self.graph.match_risk("a sentence that loads the model")
        return True
