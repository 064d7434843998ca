"""What stands before a person's name, or after a company's."""

from antecede.english.categories import Gender
from antecede.english.word_lists import word_set

GENDERED_TITLES = {
    **dict.fromkeys(
        word_set("mr mister sir lord king prince duke count baron master uncle father brother monsieur herr"),
        Gender.MASCULINE,
    ),
    **dict.fromkeys(
        word_set("mrs ms miss lady dame queen princess duchess countess aunt mother sister madam madame mme mlle"),
        Gender.FEMININE,
    ),
}
TITLES = frozenset(GENDERED_TITLES) | word_set(
    "dr doctor prof professor rev reverend capt captain col colonel gen general major lt lieutenant sgt sergeant "
    "president senator sen governor gov judge justice mayor minister inspector"
)
HONORIFICS = word_set("Mr. Mrs. Ms. Dr. St. Mr Mrs Ms Dr Miss Sir")  # as written; a name never leaves one behind
COMPANY_SUFFIXES = word_set("inc ltd co corp corporation company plc llc")

# The lists below serve the parser of written names. No trained weights depend on them.
FORMS_OF_ADDRESS = frozenset(GENDERED_TITLES) | word_set(
    "mx dr doctor prof professor rev reverend fr pope emperor empress sultan sheikh shaikh ayatollah imam rabbi "
    "baroness earl viscount marquis marquess saint st hon honourable honorable messrs señor señora signor frau"
)
KINSHIP_TERMS = word_set("mom mommy mum mummy mama mamma dad daddy papa grandma grandpa granny auntie")
# With these, a title and a place make a name: "the Duke of Kent".
NOBLE_TITLES = word_set("duke duchess prince princess earl count countess marquis marquess baron baroness lord lady")
# With these, the title tells a wife from her husband, or belongs to a regnal name.
KEPT_TITLES = word_set("mrs lady mme madame king queen prince princess pope emperor empress saint st")
OFFICES = word_set(
    "president senator sen governor gov judge justice mayor minister inspector capt captain col colonel gen general "
    "major maj lt lieutenant sgt sergeant adm admiral cmdr commander brig brigadier cpl corporal pvt private marshal "
    "secretary ambassador envoy chancellor premier speaker representative rep congressman congresswoman councillor "
    "councilor councilman councilwoman assemblyman assemblywoman commissioner chairman chairwoman chairperson chair "
    "director executive officer chief ceo cfo coo cto mp mep msp leader manager coach spokesman spokeswoman "
    "spokesperson attorney prosecutor solicitor sheriff detective det constable superintendent supt treasurer editor "
    "founder co-founder cofounder analyst economist correspondent reporter bishop archbishop cardinal pastor deputy "
    "vice-president president-elect secretary-general director-general attorney-general governor-general candidate "
    "adviser advisor administrator counsel agent magistrate coroner taoiseach democrat republican lawyer author "
    "coordinator actor actress singer journalist professor prof pm presidents senators ministers gens sens "
    "reps"
)
# What an office is "of" or "for": "Secretary of State", "Minister for Foreign Affairs".
PORTFOLIOS = word_set(
    "the and of for state defense defence foreign affairs home homeland security interior treasury exchequer finance "
    "health education energy trade commerce labor labour transport transportation agriculture environment staff "
    "house senate police united states nations kingdom"
)
PARTICLES = word_set("van von der den de del della di da dos das du la le ter ten bin bint ibn al el abu ben af zu")
PERSONAL_SUFFIXES = word_set("jr sr jnr snr ii iii iv vi vii viii ix xi xii xiii xiv xv xvi")
QUALIFICATIONS = word_set("phd md esq qc kc mp obe mbe cbe kbe cpa cfa mba")
LEGAL_FORMS = COMPANY_SUFFIXES | word_set(
    "incorporated limited llp lp ag sa nv bv gmbh spa ab asa oyj pty pte bhd kk cos"
)
NAME_CONNECTORS = PARTICLES | word_set("of and for the on in upon to at a an des et y und &")
# The nouns by which the holder of a title is called.
TITLE_NOUNS = {
    **{noun: (noun,) for noun in word_set("major judge mayor president inspector king queen duke duchess baron")},
    **{noun: (noun,) for noun in word_set("prince princess count countess")},
    "doctor": ("dr", "doctor"),
    "professor": ("prof", "professor"),
    "captain": ("capt", "captain"),
    "colonel": ("col", "colonel"),
    "general": ("gen", "general"),
    "lieutenant": ("lt", "lieutenant"),
    "sergeant": ("sgt", "sergeant"),
    "senator": ("sen", "senator"),
    "governor": ("gov", "governor"),
    "ladyship": ("lady",),
    "lordship": ("lord",),
}
