from random import Random


class ScriptedDice(Random):
    """Cards are drawn by seeded chance; dice show what the test says, and it must say enough."""

    def __init__(self):
        super().__init__(3)
        self.faces = []

    def randint(self, low, high):
        assert (low, high) == (1, 6)
        return self.faces.pop(0)
