"""The exact odds of dice: formulas, pools and checks."""
