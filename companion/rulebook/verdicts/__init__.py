"""This package answers a general rules question with yes or no, and gives no verdict when it isn't sure.

`judging.judge` takes “He has a minion with Intercept, can I attack his hero?” through these steps:

1. `terms` turns the words into terms, and `question_start` puts a comma where the question begins:
   `he have minion with intercept , can i attack enemy hero`. `clauses` splits the terms at that comma.
2. `known_questions` looks for a listed question that matches, and `amounts` compares any number with the rule's.
   The example matches none.
3. `move_questions` parses the terms as a move: my minion attacks the enemy hero, past an enemy with Intercept.
   It uses `situation` for the first clause, `mentions` for the second, and `minion_references` to link the two.
4. `scene_scripts` writes that move as a scene, which is a small position and the moves to try in it:
   `theirs 1/9 intercept; mine 2/9 | a attack m2 b`.
5. `scenes` has the engine play the scene under the table's options. The attack is refused, so the verdict is no.
6. `restating` words the question as it was understood, and `explanations` supplies the reason.

An ambiguous question is read in every plausible way (`alternatives`), and all the readings must agree.
"""
