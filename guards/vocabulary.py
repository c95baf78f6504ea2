"""Words that say little about which work a search was for. All are folded: no case, no accents."""

# These count for nothing: grammar, and the words of a search itself.
EMPTY_WORDS = """
    a about after all also among an and any are article as at author authors available be before
    between but by can citation cited com context de del der des die do does doi du ed edition eds
    el en et al exist exists for from google has have how html http https in into is isbn it its la
    le les net no not of on online or org our pages paper pdf pp reference retrieved scholar search
    site than that the their this title to und url using verification verify via vol volume was we
    what when where which who why with www year you your
"""

# These name where a work appeared, which many works share.
VENUE_WORDS = """
    academy acm acta advances annals annual archives arxiv association bulletin communications
    conference edu elsevier frontiers ieee institute international jama journal lancet letters
    meeting national nature plos preprint press proc proceedings publishing quarterly report
    reports review reviews sciences society springer symposium transactions university wiley
    workshop
"""

# These are common in titles across fields.
COMMON_WORDS = """
    age algorithm algorithms american analysis application applications applied approach artificial
    assessment based behavior behaviour best biological biology book british business cambridge
    cancer care case cell change chemical chemistry child children china chinese climate clinical
    cognitive community comparative comparison computational computer computing control current
    data deep design development digital disease early ecological ecology economic economics
    economy education educational effect effects efficient empirical energy engineering english
    environment environmental european evaluation evidence experimental factors field first
    framework future general global group growth guide handbook health high higher history human
    impact information intelligence introduction jobs knowledge language large latest law learning
    life linguistics literature london long low machine management market materials mathematical
    mathematics media medical medicine meta method methods model modeling modelling models modern
    molecular natural network networks neural new news one open oxford patients pattern people
    performance perspective philosophy physical physics policy political politics population power
    practice problem problems process processing program programming psychological psychology
    public python quality recent recognition research results risk role scale school science
    scientific social sociology software state states statistical statistics structure students
    studies study survey system systematic systems teaching technology term test theory time today
    toward towards treatment trial two understanding united use vision water weather web women work
    world york
"""
