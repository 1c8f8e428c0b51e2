"""Nouns that a model chose as having one main sense, with a subject field on each line."""


def _fields(lines: str) -> dict[str, int]:
    return {word: n for n, line in enumerate(lines.splitlines()) for word in line.split()}


CALIBRATION = _fields("""
guitar piano orchestra violin singer album symphony jazz song dancing
wine coffee cheese rice sugar beer pizza salad chicken dinner breakfast sauce burger sandwich
aircraft airport railway highway airline car locomotive carriage luggage flight
algorithm software database computer internet broadband phone website laptop
protein gene molecule enzyme bacteria oxygen electron nitrogen hydrogen
football baseball stadium chess rugby tennis championship basketball tournament
ocean forest island lake volcano mountain river valley garden rain
disease hospital cancer patients surgery infection illness nurse
prison lawyer police murder crime jury attorney
planet galaxy telescope astronomer comet spacecraft
poetry poem magazine newspaper philosopher grammar vowel library
tax currency inflation economy salary profits price investors income
bird cattle insect dog horse sheep mammals
castle museum hotel cathedral restaurant village parking
election senator parliament treaty voters president democracy
missile soldier weapon army troops regiment warfare
marriage mother father daughter aunt uncle husband wife wedding
cotton coal steel petroleum timber copper
film actor television actress movie cinema
prophet prayer theology clergyman bible
equation theorem geometry algebra
university teacher students
morning evening winter summer
food menu fries tacos sushi meat cake cream onions shrimp beef pork drinks
house room street shop chimney floor stairs carriage building farm
man men lady gentleman children people person family parents neighbours
eye hands mouth voice shoulders smile tears blood
commerce trade manufactures agriculture treasury payment loan
peace liberty freedom happiness fear sorrow danger safety
hours minutes months weeks century days
population inhabitants territory province region countries
language languages alphabet literature history science
laws treaties policy officers tribes vessels
movies films actors scenes characters story
water air earth wind river
""")

# No constant was fitted on these.
HELD_OUT = _fields("""
cello flute trumpet opera melody choir composer musician concert
bread butter tea soup milk whisky lunch supper dessert bacon steak pasta potatoes meal
truck bicycle taxi helicopter railroad wagon steamer passengers ship boat road
keyboard email wifi telephone radio camera
carbon sodium bacterium chromosome vitamin atom
hockey soccer golf athlete olympics
sea hill desert meadow snow weather sunshine beach trees flowers
doctor physician fever medicine wound hair eyes lips
judge thief policeman lawsuit verdict legislation constitution
moon sun orbit sky
novelist poet author essay dictionary
money wages debt revenue tariff budget dollars expenditures taxes unemployment
cat cow rabbit elephant wolf animals
kitchen bedroom bathroom cottage palace apartment elevator door window roof lobby town city
government nation citizens congress emperor governor mayor
war navy rifle sword battle enemy
sister brother son cousin baby child boy girl woman friend
wheat silver oil iron furniture clothes towels
comedy screenplay audience thriller sequel
priest religion god
waiter waitress servant farmers workers manager
education college school
afternoon night week month autumn
""")
