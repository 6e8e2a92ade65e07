"""The words around the campaign."""

OPENING = "Home has drowned. Climb to the black sun that is calling the machines."

ENDING_TITLE = "THE CALL HAS STOPPED"
NO_CONTINUE = "* * *  CLEARED WITHOUT A CONTINUE  * * *"
ENDING = (
    "The black sun cracks, and there is a star inside it. All down the long way you climbed, the machines go dark.",
    "Far below, light falls on the water. Under it lies a hill that will be an island by spring. You turn for home.",
)

SHIPS = {
    "kestrel": "All-round. A fan of fire, and a bomb that clears it all.",
    "lance": "Fast and frail. It hits hardest, and its bomb is a beam.",
    "heron": "Slow and sturdy. Its darts home, and its bomb is a halo.",
}
DIFFICULTIES = {
    "easy": "Thin fire, and a hit sets off a bomb to save you.",
    "normal": "A fair fight. You set off your own bombs.",
    "hard": "Denser, faster fire.",
    "insane": "Everything, at full speed.",
}
