"""Which part of a teacher's notes the class may see."""

import pytest

from game.core.notes import questions_in


@pytest.mark.parametrize(
    ("notes", "questions"),
    [
        ("Ask: Why a set?\nListen for: It is quick.", ["Why a set?"]),
        (
            "Ask: Why a set? Listen for: speed. Ask: Why frozen? The hash.",
            ["Why a set?", "Why frozen?"],
        ),
        (
            "ask the class: Look at A. What is its key? (RD, or is it DR?)",
            ["Look at A. What is its key?"],
        ),
        ("- ASK: Name a twin\r\n- Listen for: B", ["Name a twin"]),
        ("1. Ask: How many?\n2. Ask: Why?", ["How many?", "Why?"]),
        ("Ask:\nHow many?\nListen for:\nIs it 4?", ["How many?"]),
        ("Ask: Count the shapes. Listen for 4, but why?", ["Count the shapes."]),
        ("Ask: Count them. The answer is 4. Why?", ["Count them."]),
        ("How many shapes? 4. Did they say 5?", ["How many shapes?"]),
        ("How many?\n4\n\nWhich match?\nA and C", ["How many?", "Which match?"]),
        ("有几种形状？四种。", ["有几种形状？"]),
        ("There are 4. Can they see why?", []),
        ("The answer is 4, but can they see why?", []),
        ("Listen for whether they say 4?", []),
        ("Listen for: someone may ask: why is it 4?", []),
        ("Task: get them to 4", []),
        ("Ask:\nListen for: 4", []),
        ("", []),
    ],
)
def test_only_questions_are_found_and_never_their_answers(notes, questions):
    assert questions_in(notes) == questions
