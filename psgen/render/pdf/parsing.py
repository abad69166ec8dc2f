"""A page as WeasyPrint's `HTML`, which is read and styled with less work."""

import re
from copy import copy
from html.entities import name2codepoint
from xml.etree.ElementTree import ParseError, fromstring

from cssselect2 import ElementWrapper
from weasyprint import CSS, HTML
from weasyprint.html import UA_STYLESHEET
from weasyprint.urls import URLFetcher

_ENTITY = re.compile(f"&({'|'.join(name2codepoint)});")

# The default rules that name no element are tried on every one, and give it six pseudo-elements,
# such as a footnote's call. Pages need only these of them.
_DEFAULTS = copy(UA_STYLESHEET)
_DEFAULTS.matcher = copy(UA_STYLESHEET.matcher)
_DEFAULTS.matcher.other_selectors = []
_KEPT = CSS(
    string="li::marker { white-space: pre } li ul { list-style-type: circle }"
    "p[hidden], div[hidden], span[hidden] { display: none }"
)


class Page(HTML):  # type: ignore[misc]
    """psgen's templates are well formed, and the XML parser is many times quicker than HTML's.
    A fragment, or looser HTML, takes the usual one."""

    def __init__(self, html: str, fetcher: URLFetcher) -> None:
        try:
            root = fromstring(_ENTITY.sub(lambda name: f"&#{name2codepoint[name[1]]};", html))
        except ParseError:
            root = None
        if root is None or root.tag != "html":
            super().__init__(string=html, url_fetcher=fetcher)
        else:
            super().__init__(string="", url_fetcher=fetcher)
            self.etree_element, self.wrapper_element = root, ElementWrapper.from_html_root(root)

    def _ua_stylesheets(self, forms: bool = False) -> list[CSS]:
        return [_DEFAULTS, _KEPT]
