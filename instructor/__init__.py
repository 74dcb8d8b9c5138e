"""Known mistakes, correct variants, and the proof that the grader tells them apart. All of it holds answers."""
