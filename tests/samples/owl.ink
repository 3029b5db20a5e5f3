VAR hearts = 99
VAR hero = "nobody"
VAR visits = 0
-> start

=== start ===
Who is there? # mood: wary # quiet
It is {hero}, with {hearts} hearts and \{hearts\}.
# unspoken
* [Bow]
  ~ hearts += 2
  ~ visits += 1
  You are polite.
* [Leave] -> again
- -> END

=== again ===
+ [Stay] -> dice
+ [Go] -> END

=== dice ===
{RANDOM(1, 1000000)}
-> END

=== count ===
~ visits += 1
Visit {visits}.
-> END
