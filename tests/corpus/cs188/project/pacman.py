import graphicsUtils
import search

raise SystemExit("the game is not for the grader")
