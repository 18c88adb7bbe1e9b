"""The rulebook holds the rules in English and Polish, and answers questions that players type in their own words.

`search.find` takes a question such as “He has a minion with Intercept, can I attack his hero?” through these steps:

1. `concepts` turns the words of either language into concepts: minion, intercept, attack, enemy, hero.
2. `ranking` orders the rules (`entries`) and help topics (`app_help`) by those concepts. Intercept comes first.
3. `verdicts` tries to answer yes or no. Here the engine refuses the attack, so the verdict is no.
4. `direct_answers` picks the best sentence of each ranked rule. A verdict's explanation replaces the first one.

The web layer adds what depends on a table or a library: `table_questions` reads questions about the live position,
`named_cards` finds cards by name, and `house_rules` orders the table's own rules. The texts and word lists are in
`text/`, and docs/rules-search.md says which one to edit.
"""
