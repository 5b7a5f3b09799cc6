"""Reads a page as its reader would."""

import re
from html.parser import HTMLParser


class Page(HTMLParser):
    """The text, the links, the printed commands, and the text within each element with an id."""

    def __init__(self, html):
        super().__init__()
        self.links, self.sources, self.commands = [], [], []
        self.within, self.open = {"": ""}, [("", {"id": ""})]
        self.feed(re.sub(r"<(style|script)\b.*?</\1>", "", html, flags=re.S))
        self.within = {id: " ".join(text.split()) for id, text in self.within.items()}
        self.text = self.within[""]

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.links += [found["href"]] if "href" in found else []
        self.sources += [found["src"]] if "src" in found else []
        if "id" in found:
            assert found["id"] not in self.within
            self.within[found["id"]] = ""
        if tag not in ("img", "meta", "br"):
            self.open.append((tag, found))

    def handle_endtag(self, tag):
        assert self.open.pop()[0] == tag

    def handle_data(self, data):
        if self.open[-1][1].get("class") == "command":
            self.commands.append(data)
        for _, found in self.open:
            if "id" in found:
                self.within[found["id"]] += data
