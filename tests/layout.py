"""What is wrong with a screen's layout, if anything."""

from itertools import combinations

SLACK = 0.6  # design units


def overlap(first, second):
    shared = first.within(second)
    return shared.w > SLACK and shared.h > SLACK


def holds(outer, inner):
    return inner.within(outer.inset(-SLACK)).w >= inner.w - 0.01 and (
        inner.within(outer.inset(-SLACK)).h >= inner.h - 0.01
    )


def layout_faults(frame, *, may_cut=False):
    """Text that is cut short or collides, and controls that collide or leave the window."""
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
