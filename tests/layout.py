"""Checks that find what is wrong with a screen's layout."""

from itertools import combinations

SLACK = 0.6  # design units by which boxes may overlap or stick out


def overlap(first, second):
    """Return whether two boxes overlap by more than `SLACK`, both across and down."""
    shared = first.within(second)
    return shared.w > SLACK and shared.h > SLACK


def holds(outer, inner):
    """Return whether the box `inner` lies inside `outer`, give or take `SLACK`."""
    return inner.within(outer.inset(-SLACK)).w >= inner.w - 0.01 and (
        inner.within(outer.inset(-SLACK)).h >= inner.h - 0.01
    )


def layout_faults(frame, *, may_cut=False):
    """Return a message for each fault in a drawn frame's layout, or an empty list.

    Texts and controls must stay in the window. No two texts may collide, and no two controls may
    collide or share a name. Text that is cut short is a fault unless `may_cut` is true.
    """
    faults = []
    printed = [each for each in frame.printed if each.text.strip()]
    controls = [
        each
        for each in frame.controls
        if (each.activate or each.press) and each.box.h and each.box != frame.area
    ]
    faults += [f"cut short: {each.text}" for each in printed if each.cut and not may_cut]
    faults += [f"off screen: {each.text}" for each in printed if not holds(frame.area, each.box)]
    for control in controls:
        if not holds(frame.area, control.box) or control.whole.w > control.box.w + SLACK:
            faults.append(f"off screen: {control.name}")
    for first, second in combinations(printed, 2):
        if overlap(first.box, second.box):
            faults.append(f"text collides: {first.text} / {second.text}")
    for first, second in combinations(controls, 2):
        if overlap(first.box, second.box):
            faults.append(f"controls collide: {first.name} / {second.name}")
        if first.name == second.name:
            faults.append(f"two controls are called {first.name}")
    return faults
