VAR trust = 0

=== ferryman ===
The river is high today. # mood: grim
Do you still want to cross?
+ [I trust you]
  ~ trust += 1
  Then climb in.
+ [I will wait]
  Wise.
- -> END
