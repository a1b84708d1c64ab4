"""Tomorrow City's check in icepool, written as its fastest kind of evaluator."""

import icepool


class Risk(icepool.MultisetEvaluator):
    """Gives the outcome, the Boons and the Pressure."""

    def initial_state(self, order, outcomes, *sizes):
        if order < 0:
            raise icepool.UnsupportedOrder
        return "failure", 0, 0

    def next_state(self, state, order, face, action, danger):
        outcome = state[0]
        if action > danger and face >= 4:
            outcome = "success" if face == 6 else "partial"
        if face < 6:
            return outcome, 0, 0
        return outcome, max(0, action - danger - 1), max(0, danger - action)

    def roll(self, action, danger):
        return self.evaluate(icepool.d6.pool(action), icepool.d6.pool(danger)).marginals
