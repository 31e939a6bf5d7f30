"""Color attributes, and which of them each material shows."""
from __future__ import annotations

from typing import Any

from materials import Look
from output import Output, Record, read_values


def color_names(mesh: Any) -> list[str]:
    """Returns the color attributes' names. The one that renders by default comes first."""
    names: list[str] = [
        it.name for it in mesh.attributes if it.data_type in ("BYTE_COLOR", "FLOAT_COLOR")
        and it.domain in ("POINT", "CORNER") and not it.name.startswith(".")]
    colors = getattr(mesh, "color_attributes", [])
    index = getattr(colors, "render_color_index", -1)
    rendered = colors[index].name if 0 <= index < len(colors) else None
    return sorted(names, key=lambda name: bool(name != rendered))


def names_shown(look: Look, names: list[str], output: Output) -> dict[str, str]:
    """Returns the attributes that give a material's faces their "rgb" and their "alpha"."""
    shown = {part: name or names[0] for part, name in look.colors.items()
             if name in names or (names and not name)}
    output.omit_each(f'in the material "{look.record["name"]}", the attribute',
                     [name for part, name in look.colors.items() if name and part not in shown],
                     "a mesh has no color attribute of that name, so it is left out")
    if "rgb" in shown and look.record["alpha_mode"] == "opaque":
        shown["alpha"] = shown["rgb"]
    return shown


def describe_colors(mesh: Any, looks: dict[int, Look], has_materials: bool,
                    output: Output) -> Record:
    """`looks` has those of the slots that faces use. A mesh without materials shows its colors."""
    names = color_names(mesh)
    shown = {slot: names_shown(look, names, output) for slot, look in looks.items()}
    if names and not has_materials:
        shown = {slot: {"rgb": names[0], "alpha": names[0]} for slot in looks}
    read = {name for parts in shown.values() for name in parts.values()}
    names.sort(key=lambda name: name not in read)
    attributes = [mesh.attributes[name] for name in names]
    return {"color_sets": [{"is_by_point": it.domain == "POINT",
                            "colors": output.store(read_values(it.data, "color", "f", 4))}
                           for it in attributes],
            "shown_colors": [{"slot": slot, **{part: names.index(it) for part, it in parts.items()}}
                             for slot, parts in shown.items()]}
