"""The words around the campaign."""

OPENING = "Home has drowned. Climb to the black sun that is calling the machines."

ENDING_TITLE = "THE CALL HAS STOPPED"
ENDING = (
    "The black sun cracks, and there is a star inside it. All down the long way you climbed, the machines go dark.",
    "Far below, light falls on the water. Under it lies a hill that will be an island by spring. You turn for home.",
)

SHIPS = {
    "kestrel": "All-round. Its fan closes into a column when you focus.",
    "lance": "Fast and frail. Its needles pierce whole files of enemies.",
    "heron": "Slow and sturdy. Its darts find their own targets.",
}
DIFFICULTIES = {
    "easy": "Thin fire, and a hit sets off a bomb to save you.",
    "normal": "A fair fight. You set off your own bombs.",
    "hard": "Denser, faster fire.",
    "insane": "Everything, at full speed.",
}
