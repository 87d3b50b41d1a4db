"""Words that people put at the head of a column. Each list is separated by commas."""

from deckgen.deck.spreadsheet.reading import BACK, FRONT

# Other words for each key, the commonest of several languages among them.
SYNONYMS = {
    "title": "name, card, card name, card title, titre, nom, título, titel, titolo",
    "text": "description, card text, effect, body, texte, texto, testo",
    "copies": "qty, quantity, count, amount, number of copies, quantité, cantidad, copias, anzahl",
    "image": "picture, art, illustration, photo, imagen, bild",
    "color": "colour",
    "flavor": "flavour, flavor text, flavour text",
    "symbol": "icon",
    "kind": "category, type",
    "qr": "QR code",
    FRONT: "question, term, word, prompt, recto, pregunta, frage",
    BACK: "answer, definition, meaning, translation, verso, réponse, respuesta, antwort",
}

# The rest give a column no meaning. They tell headings from a card, and a side from a remark.

# Words for copies that may as well head money or a recipe.
AMOUNTS = "quantity, count, amount, quantité, cantidad, anzahl"

LANGUAGES = """
    Afrikaans, Albanian, shqip, Amharic, አማርኛ, Ancient Greek, Arabic, العربية, عربي, Armenian,
    հայերեն, Basque, euskara, Bengali, বাংলা, Bosnian, bosanski, Bulgarian, български, Burmese,
    Cantonese, 粵語, Catalan, català, Chinese, 中文, 汉语, 漢語, Croatian, hrvatski, Czech, čeština,
    Danish, dansk, Dari, Dutch, Nederlands, English, Esperanto, Estonian, eesti, Farsi, Filipino,
    Finnish, suomi, French, français, Gaelic, Gàidhlig, Galician, galego, Georgian, ქართული, German,
    Deutsch, Greek, ελληνικά, Gujarati, ગુજરાતી, Haitian Creole, Hausa, Hawaiian, Hebrew, עברית,
    Hindi, हिन्दी, हिंदी, Hungarian, magyar, Icelandic, íslenska, Igbo, Indonesian, Bahasa Indonesia,
    Irish, Gaeilge, Italian, italiano, Japanese, 日本語, Kannada, Kazakh, қазақша, Khmer, Korean,
    한국어, Kurdish, kurdî, Latin, latina, Latvian, latviešu, Lithuanian, lietuvių, Macedonian,
    македонски, Malay, Bahasa Melayu, Malayalam, Maltese, Malti, Mandarin, Māori, te reo Māori,
    Marathi, मराठी, Mongolian, Nepali, नेपाली, Norwegian, norsk, Pashto, پښتو, Persian, فارسی,
    Polish, polski, Portuguese, português, Punjabi, ਪੰਜਾਬੀ, Romanian, română, Russian, русский,
    Samoan, Sanskrit, Serbian, српски, srpski, Sinhala, Slovak, slovenčina, Slovene, Slovenian,
    slovenščina, Somali, Spanish, español, castellano, Swahili, Kiswahili, Swedish, svenska,
    Tagalog, Tamil, தமிழ், Telugu, తెలుగు, Thai, ไทย, Tigrinya, Turkish, Türkçe, Ukrainian,
    українська, Urdu, اردو, Uzbek, Vietnamese, Tiếng Việt, Welsh, Cymraeg, Xhosa, isiXhosa, Yiddish,
    Yoruba, Zulu, isiZulu, anglais, allemand, espagnol, italien, arabe, inglés, francés, alemán,
    Englisch, Französisch, Spanisch, Italienisch, Latein, inglese, francese, tedesco, spagnolo,
    Engels, Frans, Duits, angielski, английский, 英語, 英语, 영어, الإنجليزية
"""

ANSWERS = """
    correct, correct answer, right answer, correct option, solution, result, response, key, ans,
    answer key, model answer, true or false, who has, solución, significado, traducción,
    definición, traduction, signification, Lösung, Bedeutung, Übersetzung, risposta, resposta,
    الجواب, الإجابة, المعنى, التعريف, الترجمة
"""

NUMBERING = """
    no, nr, num, number, n, n°, nº, index, item no, card no, q no, sl no, s no, número, id, card id
"""

# What is said about a card, and is seldom one of its sides.
REMARKS = """
    topic, theme, unit, chapter, lesson, week, module, section, subject, level, grade, difficulty,
    tier, page, tag, deck, group, source, note, comment, remark, hint, example, example sentence,
    sentence, part of speech, pos, word class, gender, pronunciation, ipa, explanation, status,
    points, marks, tema, thème, Thema, Lektion, ejemplo, exemple, Beispiel
"""

OTHERS = """
    key word, key term, vocabulary, vocab, vocabulary word, spelling word, sight word, phrase,
    expression, idiom, concept, item, clue, problem, statement, fact, task, challenge, I have,
    side 1, side 2, side a, side b, event, year, date, period, person, author, quote, quotation,
    character, country, capital, capital city, state, city, continent, population, flag,
    element, formula, equation, reaction, compound, function, structure, organ, animal, habitat,
    diet, planet, family, member, verb, noun, adjective, infinitive, present, past, past simple,
    simple past, past tense, past participle, singular, plural, synonym, antonym, opposite,
    prefix, suffix, root, letter, abbreviation, acronym, kanji, kana, hiragana, katakana,
    romaji, reading, hanzi, pinyin, simplified, traditional, cause, ability, cost, value, price,
    attack, defence, defense, power, rarity, link, url, mot, terme, palabra, término, nombre,
    país, pays, capitale, Wort, Begriff, Vokabel, Erklärung, слово, перевод, вопрос, ответ, 単語,
    意味, 单词, 问题, 答案, 단어, 뜻,
    Land, Hauptstadt, parola, domanda, palavra, pergunta, السؤال, الكلمة
"""

# A slip of one letter in these is worth a warning, unless it makes one of the words below.
OFTEN_MISTYPED = """
    title, subtitle, text, description, copies, quantity, image, picture, colour, flavour, symbol,
    category, front, back, question, answer, definition, meaning, translation
"""
NOT_SLIPS = "test, tent, tile, tithe, bank, bark, black, buck, font, frost, frond, meeting, moaning"
