"""The exact odds of dice, attacks and builds."""

from lu_lang.analysis.attacks.summary import BestBuilds as BestBuilds
from lu_lang.analysis.attacks.summary import Comparison as Comparison
from lu_lang.analysis.attacks.summary import Odds as Odds
from lu_lang.questions.odds import Situation as Situation
from lu_lang.questions.odds import best_builds as best_builds
from lu_lang.questions.odds import compare as compare
from lu_lang.questions.odds import odds as odds
