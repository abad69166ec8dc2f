"""Styles and the lengths that follow from them, each worked out once."""

from typing import Any

from weasyprint.css import StyleFor
from weasyprint.css.properties import TABLE_WRAPPER_BOX_PROPERTIES
from weasyprint.layout.percent import resolve_percentages

_compute = StyleFor.set_computed_styles
_LENGTHS = [
    *(
        form.format(side)
        for form in ("margin_{}", "padding_{}", "border_{}_width")
        for side in ("top", "right", "bottom", "left")
    ),
    *(limit + size for limit in ("", "min_", "max_") for size in ("width", "height")),
]


class Styles(dict[object, Any]):
    """A style works out its properties on demand, so an earlier equal one has them ready."""

    def compute(
        self,
        document: Any,
        element: Any,
        parent: Any,
        root: Any = None,
        pseudo_type: str | None = None,
        *args: Any,
        **named: Any,
    ) -> None:
        _compute(document, element, parent, root, pseudo_type, *args, **named)
        computed, place = document.computed_styles, (element, pseudo_type)
        style = computed[place] = self.setdefault(_key(computed[place]), computed[place])
        if {"table", "inline-table"}.intersection(style["display"]):
            for name in TABLE_WRAPPER_BOX_PROPERTIES:  # which the last layout took away
                style.pop(name, None)


def _key(style: Any) -> object:
    if style.is_root_element:  # its `lang` is a new value in each document
        return repr(style.cascaded)
    rules = [(name, id(value)) for name, (value, _) in style.cascaded.items()]
    return id(style.parent_style), style.pseudo_type, *rules


class Lengths(dict[object, tuple[dict[str, Any], Any]]):
    """A block's margins, borders and sizes in pixels."""

    def resolve(self, box: Any, container: Any) -> None:
        if box.style["border_collapse"] == "collapse" or isinstance(container, tuple):
            return resolve_percentages(box, container)  # type: ignore[no-any-return]
        key = (id(box.style), container.width, container.height)
        if key not in self:
            resolve_percentages(box, container)
            self[key] = {name: getattr(box, name) for name in _LENGTHS}, box.style
        vars(box).update(self[key][0])
