from deckgen.rules.sentences.phrases import PHRASES

__all__ = ["PHRASES"]
