"""Steps, in the words of rules text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lu_lang import limits
from lu_lang.english import a, counted, listed, plural
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.fields import phrases
from lu_lang.model.sorts import rolls_dice
from lu_lang.model.spelling import is_plural, spell
from lu_lang.rules.attack import waits_for_faces
from lu_lang.rules.made_formulas import number
from lu_lang.wording.formula_text import FormulaVoice, missing_health_of
from lu_lang.wording.plot_text import plot_step_text

ON_ATTACKS = s.RollModifier | s.Retype
_LEADS = ("if", "for", "you", "the", "a", "an")


class StepVoice(FormulaVoice):
    def steps(self, steps: Sequence[s.Step], closed: bool = False) -> str:
        words = self.each_step(steps, closed)
        match steps:
            # With nothing after it, it is plain where its last alternative ends.
            case [*_, s.Choice(at_random=False, alternatives=ways)] if all(map(_is_plain, ways)):
                words[-1] = "either " + ", or ".join(self.steps(it.steps) for it in ways)
        if len(steps) > 1 and isinstance(steps[0], s.Reveal | s.RemoveStatus):
            words = _merged(steps, words)
        lasting = all(isinstance(step, s.Resist | s.Cannot | ON_ATTACKS) for step in steps)
        return listed(words, most=100) if lasting else ", then ".join(words)

    def _governed(self, steps: Sequence[s.Step]) -> str:
        """Joined by "and", so that it is plain how far an "if" reaches."""
        fates = [*map(self._fate_of_target, steps)]
        if len(steps) > 1 and all(fates):
            return f"{self._target} {' and '.join(filter(None, fates))}"
        return " and ".join(self.each_step(steps, closed=False))

    def _fate_of_target(self, step: s.Step) -> str | None:
        """Without its subject, so that several can share one."""
        match step:
            case s.Deal(who=f.Pronoun(word="target"), amount=f.Number() | f.NumberDice()):
                return f"takes {self._damage(step.amount, step.damage_type)}"
            case s.GiveStatus(who=f.Pronoun(word="target")):
                return self.spell(step).removeprefix(f"{self._target} ")
        return None

    def _rate(self, amount: f.Expression) -> tuple[f.Expression, str] | None:
        """An amount as so much "for each hero", or "for every 3 turns"."""
        one = number(1)
        match amount:
            case f.Pool(symbol=None) if rate := self._rate(amount.count):
                return amount.model_copy(update={"count": rate[0]}), rate[1]
            case f.Arithmetic(left=f.Number(), operator="times") if (
                rate := self._rate(amount.right)
            ) and rate[0] == one:
                return amount.left, rate[1]
            case f.HeadCount(group=f.Group(picking="all") as group):
                return one, f"for each {self.group_words(group, group.noun)}"
            case f.HeadCount(group=f.Named(name=name)):
                return one, f"for each {name} in play"
            case f.Arithmetic(left=measure, operator="over", right=f.Number(value=size)):
                if isinstance(measure, f.Variable) and measure.name in ("turn", "round"):
                    return one, f"for every {counted(size, measure.name)}"
                if who := missing_health_of(measure):
                    lacks = f"{self.spell(who)} {self.verb('be', who)} missing"
                    return one, f"for every {size} health {lacks}"
        return None

    def spell(self, value: object) -> str:
        return (isinstance(value, s.Operation) and self._step(value)) or super().spell(value)

    @contextmanager
    def _calling_target(self, who: f.Who | None, name: str = "") -> Iterator[None]:
        """Where the target is one of a group, it is "that hero"."""
        usual = self._target
        self._target = name or (f"that {who.noun}" if isinstance(who, f.Group) else usual)
        try:
            yield
        finally:
            self._target = usual

    def _each(self, who: f.Who) -> str:
        if isinstance(who, f.Group) and is_plural(who):
            if who.most:
                return f"each of {self.spell(who)}"
            return f"each {self.group_words(who, who.noun)}"
        return self.spell(who)

    def _in_one_breath(self, who: f.Who, steps: Sequence[s.Step]) -> str | None:
        """One step that speaks of the target once can name it in place: "heal a hero by 3"."""
        pronouns = (it for it in phrases(tuple(steps)) if isinstance(it, f.Pronoun))
        mentions = [it for it in pronouns if it.word == "target"]
        if (
            len(steps) > 1
            or len(mentions) != 1
            or getattr(steps[0], "who", None) is not mentions[0]
        ):
            return None
        with self._calling_target(None, self._each(who)):
            return self.spell(steps[0])

    def _boss_roll(self, step: s.BossRollStep, which: str) -> str:
        if isinstance(step, s.RollTwiceForBoss):
            when = "whenever you" if which == "each" else "when you next"
            return f"{when} roll for the boss, roll twice and keep the {step.keep}"
        if isinstance(step, s.RerollBoss):
            lead = "whenever a" if which == "each" else "if the next"
            return f"{lead} roll would bring the boss, reroll it once"
        sign = "+" if step.way == "raise" else "-"
        return f"{which} roll for the boss gets {sign}{self.tight(step.amount, 9)}"

    def _dice(self, amount: f.Expression) -> str:
        match amount:
            case f.Pool(count=f.Number(value=1), symbol=None):
                return f"1 {amount.die} die"
            case f.Pool(symbol=None):
                return f"{self.spell(amount)} dice"
            case f.Arithmetic(operator="plus"):
                return f"{self._dice(amount.left)} + {self._dice(amount.right)}"
        return self.tight(amount, 5)

    def _damage(self, amount: f.Expression, damage_type: str | None) -> str:
        damage = damage_of(damage_type)
        if isinstance(amount, f.Number | f.NumberDice | f.NotatedDice):
            return f"{self.spell(amount)} {damage}"
        if isinstance(amount, f.Pool) and not amount.symbol:
            return f"{self._dice(amount)} of {damage}"
        if isinstance(amount, f.RecalledDice):
            return f"{damage} with {self.spell(amount)}"
        if isinstance(amount, f.Variable) and amount.name == "damage":
            return f"that much {damage}"
        return f"({self._dice(amount)}) {damage}"

    def _step(self, step: s.Operation) -> str | None:
        match step:
            case s.AddToRoll() | s.Deal() | s.Heal() if rate := self._rate(step.amount):
                return f"{self.spell(step.model_copy(update={'amount': rate[0]}))} {rate[1]}"
            case s.Discard(what=f.Pronoun(word="this")) if self._kind == "room":
                return "this room's effects end for good"
            case s.Branch():
                otherwise = (
                    f"; otherwise {self._governed(step.otherwise)}" if step.otherwise else ""
                )
                return f"if {self.spell(step.condition)}, {self._governed(step.steps)}{otherwise}"
            case s.ForEach():
                if short := self._in_one_breath(step.group, step.steps):
                    return short
                whom = self._each(step.group)
                with self._calling_target(step.group):
                    lead = "for" if is_plural(step.group) or step.group.picking == "all" else "pick"
                    link = ", " if lead == "for" else ": "
                    return f"{lead} {whom}{link}{self._governed(step.steps)}"
            case s.Optional() if self._is_monster:
                return self._governed(step.steps)
            case s.Optional():
                return f"you may {self._governed(step.steps)}"
            case s.Spend():
                bought = self._governed(step.steps)
                # "To" needs a verb, and some steps are worded with their subject first.
                has_verb = bought.split()[0] == spell(step.steps[0]).split()[0] not in _LEADS
                return f"{self._price(step)}{' to' if has_verb else ':'} {bought}"
            case s.Choice(at_random=True):
                return f"at random, {self.spell(step.model_copy(update={'at_random': False}))}"
            case s.Redirect() if self._is_self(step.who):
                takes = "take" if self._is_you(step.who) else "it takes"
                return f"{takes} the {step.blow} {self._whom(step.who)}"
            case s.RememberBlow():
                return "remember the dice and the type of that damage"
            case s.Forget():
                return "forget what was remembered"
            case s.ClearStatuses():
                which = " ".join([*step.labels, "statuses"])
                return f"{self.spell(step.who)} {self.verb('lose', step.who)} all {which}"
            case s.Change():
                return self._change(step)
            case s.Retype(damage_type=f.REMEMBERED):
                return "the damage is of the remembered type"
            case s.SetDice(amount=f.RecalledDice()):
                return f"attack with {self.spell(step.amount)}"
            case s.SetDice():
                return f"attack with {self._dice(step.amount)} instead"
            case s.PickRerolls() if self._is_monster:
                return f"{spell(step)} that rolled below average"
            case s.PickRerolls():
                return f"{spell(step)} of your choice"
            case s.Cannot():
                subject = (
                    self.spell(step.who) if step.deed == "be dropped" else self._subject(step.who)
                )
                return f"{subject} cannot {step.deed}"
            case s.Banish():
                return f"{self.spell(step.who)} {self.verb('leave', step.who)} the game"
            case s.RemoveStatus():
                return f"{self.spell(step.who)} {self.verb('lose', step.who)} {step.status}"
            case s.MakeAttack(
                dice=s.WithDice(amount=f.RecalledDice(), damage_type=None) as recalled
            ):
                return f"attack {self._whom(step.who)} with {self.spell(recalled.amount)}"
            case s.Deal(amount=f.TableValue() as amount):
                damage = damage_of(step.damage_type)
                return f"deal {damage} to {self._whom(step.who)} equal to {self.spell(amount)}"
            case s.Deal():
                return (
                    f"deal {self._damage(step.amount, step.damage_type)} to {self._whom(step.who)}"
                )
            case s.MakeAttack(dice=dice) if dice:
                damage = self._damage(dice.amount, dice.damage_type)
                return f"attack {self._whom(step.who)} for {damage}"
            case s.Defeat() if self._is_self(step.who):
                return f"{self.spell(step.who)} {self.verb('fall', step.who)}"
            case s.Heal() if self._is_monster and self._is_self(step.who):
                return f"it heals by {self.spell(step.amount)}"
            case s.Heal():
                return f"heal {self._whom(step.who)} by {self.spell(step.amount)}"
            case s.ShoveFigure():
                return f"{step.way} {self._whom(step.who)} by {self.some(step.hexes, 'hex')}"
            case s.MoveFigure():
                moves = {"you": "move", "it": "it moves"}.get(self.spell(step.who))
                far = f" up to {self.some(step.hexes, 'hex')}" if step.hexes else ""
                lead = moves or f"move {self.spell(step.who)}"
                return f"{lead}{far} {step.heading} {self.spell(step.goal)}"
            case s.SwapPlaces() if self._is_self(step.who):
                return f"swap places with {self.spell(step.other)}"
            case s.Summon():
                many = step.count and self.tight(step.count, 9)
                what = f"{many} × {step.figure}" if many else a(step.figure)
                armed = " armed with this weapon" * step.armed
                return f"summon {what}{armed}{', who stays with the party' * step.stays}"
            case s.HandOver() if self._is_self(step.who):
                takes = "take" if self._is_you(step.who) else "it takes"
                return f"{takes} {self.spell(step.what)}"
            case s.EndQuest(ending="fail"):
                return f"{self.spell(step.quest)} fails"
            case s.NudgeBossRoll() | s.RerollBoss() | s.RollTwiceForBoss():
                if step.lasts:
                    return f"from now on, {self._boss_roll(step, 'each')}"
                return self._boss_roll(step, "the next")
            case s.TurnDice():
                return f"turn up to {counted(step.count, step.old)} to {a(step.new)} side"
            case s.Explode():
                again = f"new {plural(step.symbol)} included"
                return f"for each {step.symbol} roll another such die, {again}"
            case s.Reorder():
                top = self.some(step.count, "card")
                return (
                    f"look at the top {top} of the {step.deck} deck and put them back in any order"
                )
            case s.Widen():
                return f"{step.deck} ranges are {self.tight(step.amount, 9)} wider each way"
            case s.GiveStatus():
                lasts = f" {self.spell(step.duration)}" if step.duration else ""
                what = f"{self.tight(step.count, 9)} {step.status}" if step.count else step.status
                return f"{self.spell(step.who)} {self.verb('gain', step.who)} {what}{lasts}"
            case s.SetRule():
                return f"the rule “{step.setting}” becomes {self.spell(step.value)}"
            case s.AddToRoll() if not rolls_dice(step.amount) and not waits_for_faces(step.amount):
                return f"add {self.tight(step.amount, 8)} to the roll"
            case s.AddToRoll():
                return f"add {self._dice(step.amount)}"
            case s.AddDamage():
                return f"a hit also deals {self._damage(step.amount, step.damage_type)}"
            case s.ReplaceDice():
                old = counted(step.count, f"{step.old} die")
                return f"replace {old} with {step.new_count} {step.new}"
            case s.Reroll(count=limits.DICE):
                return f"reroll all {plural(step.symbol)}"
            case s.Reroll():
                return f"reroll up to {counted(step.count, step.symbol)}"
            case s.Resist():
                return self._resist(step)
            case s.Draw():
                return self._draw(step)
            case s.Mill():
                return f"discard {self.some(step.count, 'card')} from the {step.deck} deck"
        return plot_step_text(step, self, self._kind == "room")

    def _draw(self, step: s.Draw) -> str:
        lead = f"{self._each(step.who)} " if step.who and not self._is_you(step.who) else ""
        draw, keep = ("draws", "keeps") if lead else ("draw", "keep")
        kept = f" and {keep} {step.keep}" if step.keep else ""
        return f"{lead}{draw} {self.some(step.count, 'card')} from the {step.deck} deck{kept}"

    def _price(self, step: s.Spend) -> str:
        match step.quantity:
            case f.StatOf(stat=name, holder=payer) | f.CounterOf(counter=name, holder=payer):
                whose = "" if self._is_self(payer) else f" from {self.spell(payer)}"
                return f"spend {step.amount} {name}{whose}"
        return f"spend {step.amount} {self.spell(step.quantity)}"

    def _change(self, step: s.Change) -> str | None:
        match step.way, step.quantity, step.amount:
            case "set", f.Variable(name="damage"), f.Number(value=0):
                return "prevent all the damage"
            case "set", f.Variable(name="damage" | "healing" as name), f.Arithmetic() as scaled:
                way = {"times": "double", "over": "halve"}.get(scaled.operator)
                is_two = isinstance(scaled.right, f.Number) and scaled.right.value == 2
                if way and is_two and scaled.left == step.quantity:
                    return f"{way} the {name}" + " (rounded down)" * (way == "halve")
            case "raise", f.StatOf(stat="actions", holder=who), f.Number(value=count):
                return (
                    f"{self.spell(who)} {self.verb('gain', who)} {counted(count, 'extra action')}"
                )
            case "lower", f.StatOf(stat="health", holder=who), f.Number() | f.NumberDice():
                return (
                    f"{self.spell(who)} {self.verb('lose', who)} {self.spell(step.amount)} health"
                )
        return None

    def _whom(self, who: f.Who) -> str:
        if self._is_self(who):
            return "yourself" if self._is_you(who) else "itself"
        is_all = isinstance(who, f.Group) and is_plural(who) and not who.most
        return f"all {self.spell(who)}" if is_all else self.spell(who)

    def _resist(self, step: s.Resist) -> str:
        lead = f"{self.spell(step.who)} {self.verb('resist', step.who)}" if step.who else "resist"
        amount = self.tight(step.amount, 9) if step.amount else "all"
        words = [lead, amount, damage_of(*step.damage_types)]
        return " ".join(filter(None, [*words, self.spell(step.origin) if step.origin else ""]))


def _is_plain(alternative: s.Alternative) -> bool:
    """It is one step with none inside it, and so needs no brackets."""
    return sum(isinstance(it, s.Operation) for it in phrases(alternative.steps)) == 1


def damage_of(*types: str | None) -> str:
    named = listed([it for it in types if it and it != f.REMEMBERED], "or", most=100)
    kinds = [f"{named} damage"] * bool(named)
    kinds += ["damage of the remembered type"] * (f.REMEMBERED in types)
    return " or ".join(kinds) or "damage"


def _merged(steps: Sequence[s.Step], words: list[str]) -> list[str]:
    """Like steps at the start share their verb: "reveal the next room and encounter"."""

    def ending(step: s.Step) -> str:
        match step:
            case s.RemoveStatus(status=name) | s.Reveal(deck=name):
                return name
        return ""

    lead, alike = words[0].removesuffix(ending(steps[0])), []
    for step, said in zip(steps, words, strict=True):
        if said != lead + ending(step):
            break
        alike.append(ending(step))
    return [lead + listed(alike, most=100), *words[len(alike) :]]
