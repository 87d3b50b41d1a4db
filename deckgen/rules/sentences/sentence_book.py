from deckgen.rules.sentences.steps import SENTENCES

__all__ = ["SENTENCES"]
