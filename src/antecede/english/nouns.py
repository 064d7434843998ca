"""Classes of nouns, in lower case."""

from antecede.english.word_lists import word_set

# Before a colon at the start of a line, these label a field and not a speaker.
FIELD_LABELS = word_set(
    "note notes warning tip example source date subject title step chapter figure table update summary abstract "
    "from to cc re ps nb caution error result results location time price address phone email"
)

# With a capital, one of these alone stands for a name and is none: "the Company", "the Court".
GENERIC_HEADS = word_set(
    "company group firm corporation partnership bank fund trust board committee commission council court association "
    "agency authority department ministry office bureau administration government state city county district province "
    "university college school institute academy center centre hospital museum foundation society club team league "
    "union party project program programme plan scheme act bill agreement treaty report meeting conference street "
    "road avenue river island park airport hotel church service facility business organization organisation"
)
CALENDAR_WORDS = word_set(
    "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thurs fri sat sun january february "
    "march april may june july august september october november december jan feb mar apr jun jul aug sep sept oct "
    "nov dec"
)
# As the label of a turn, each tells what part someone plays, and not who they are.
SPEAKER_ROLES = word_set(
    "user assistant system human ai bot chatbot model tool agent customer client caller operator interviewer "
    "interviewee speaker participant moderator host guest narrator q a question answer"
)
# Alone, each says no more than a pronoun does.
VAGUE_NOUNS = word_set("other others one ones thing things stuff lot lots rest latter former")
ANYBODY = word_set("people folks")  # the same, unless something narrows them down
# Before "of", each only says how many there are: "a lot of people".
PARTITIVES = word_set("lot lots number couple handful bunch host dozen dozens hundreds thousands millions plenty")
# These take a plural verb after "they", though they have no plural ending.
UNMARKED_PLURALS = word_set("people police staff personnel cattle clergy crew data media folk livestock youth")
# As adjectives too, these keep their capitals.
PEOPLES = word_set(
    "afghan african albanian algerian american arab argentine armenian asian australian austrian bangladeshi belgian "
    "bolivian bosnian brazilian british buddhist bulgarian burmese cambodian canadian caribbean catholic chilean "
    "chinese christian colombian congolese croatian cuban czech danish dutch egyptian english estonian ethiopian "
    "european filipino finnish french georgian german ghanaian greek haitian hindu hispanic hungarian icelandic indian "
    "indonesian iranian iraqi irish islamic israeli italian jamaican japanese jewish jordanian kenyan korean kurdish "
    "latin latvian lebanese libyan lithuanian malaysian mexican mongolian moroccan muslim nepalese nigerian nordic "
    "norwegian ottoman pakistani palestinian persian peruvian polish portuguese protestant roman romanian russian "
    "saudi scandinavian scottish serbian slovak somali soviet spanish sudanese swedish swiss syrian taiwanese thai "
    "tibetan tunisian turkish ugandan ukrainian venezuelan victorian vietnamese welsh yemeni"
)
