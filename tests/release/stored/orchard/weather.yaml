extends: base.yaml
cards: weather.xlsx
