"""A few turns of a real game between bots, for the booklet."""

from deckgen.deck.wording import Wording
from deckgen.engine.event_log import Chose, Event, TurnBegan
from deckgen.engine.narration import Narrator
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.games import Run, logged_game
from deckgen.rules.sentences.voice import Outline, OutlineItem

MOST_READ = 200
MOST_TURNS = 4
MOST_SENTENCES = 14


def example_of_play(knowledge: BotKnowledge, wording: Wording) -> Outline:
    """The stretch that shows the most different things, and is short enough to print."""
    players = min(max(2, knowledge.engine.spec.players.min), knowledge.engine.spec.players.max)
    game, _ = logged_game(knowledge, Run(players, "greedy", 1), 0)
    turns: list[list[Event]] = []
    for event in game.events:
        if isinstance(event, TurnBegan):
            turns.append([])
        if turns:
            turns[-1].append(event)
    del turns[MOST_READ:]
    narrator = Narrator(game, wording)
    lines = [list(narrator.turns(events))[-1] for events in turns]

    def stretch(start: int) -> range:
        end = start + 1
        while end < min(start + MOST_TURNS, len(turns)):
            if sum(len(line.children) for line in lines[start : end + 1]) > MOST_SENTENCES:
                break
            end += 1
        return range(start, end)

    def merit(window: range) -> tuple[bool, int, int]:
        events = [event for number in window for event in turns[number]]
        moves = {
            event.branch.name for event in events if isinstance(event, Chose) and event.branch.move
        }
        fits = len(lines[window[0]].children) <= MOST_SENTENCES
        return fits, len(moves), len(set(map(type, events)))

    best = max(map(stretch, range(len(turns))), key=merit, default=())
    told = tuple(
        OutlineItem(
            " ".join(each.text for each in line.children[:MOST_SENTENCES]), title=line.title
        )
        for line in (lines[number] for number in best)
    )
    return (*told, OutlineItem(narrator.ending())) if game.turns - 1 in best else told
