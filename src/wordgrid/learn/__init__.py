"""For learners: the textbook algorithms, a trace of them at work, and tasks with a judge."""
