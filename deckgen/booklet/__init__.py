"""The rules, the quick reference and the teacher's guide: Jinja, then Markdown, then pages."""
