"""One syntax tree and one exact evaluator, under authors' R and students' typing."""
