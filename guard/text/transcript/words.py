"""Word lists for telling a name from a short sentence without looking at capitals."""

_NEVER_IN_A_NAME = """
i i'm im i've ive i'd i'll we we're we've he's she she's they they're it it's its you're u ur
this that that's these those there here what who why how when where which if because but not no
yes yeah yep nope ok okay lol lmao haha omg hi hey hello thanks thank please sorry sure maybe too
am is are was were be been being has have had having does did don't didn't can't won't isn't
would could should got get gets getting went go goes going gone came come left lost took take takes
made make said says told feel feels need needs want wants know think see saw live lives owe owes
quit hit hits hurt broke died dies dead dying sick ill failed passed moved caught sold paid stole
just still again also very really now today tonight tomorrow yesterday soon back out up off away
about after before into for with at on in to until since all everyone team folks both him her his
your our their next last same good bad great fine morning afternoon evening night later
monday tuesday wednesday thursday friday saturday sunday

cancer tumor tumour chemo hiv aids std sti herpes covid flu diabetes diabetic asthma adhd ocd ptsd
autism autistic bipolar depressed depression anxiety suicidal suicide overdose rehab relapse sober
alcoholic addict drunk pregnant pregnancy abortion miscarriage ivf surgery biopsy stroke seizure
dementia epilepsy lupus dialysis hospital therapy meds positive negative terminal stage disorder
gay lesbian bi bisexual trans queer affair cheated divorce divorced single arrested jail prison
court dui parole probation sued fired bankrupt bankruptcy debt evicted homeless undocumented
alzheimer's alzheimers parkinson's parkinsons anorexia bulimia schizophrenia chlamydia syphilis
pneumonia insomnia migraine hospice icu coma injury addiction heroin cocaine methadone insulin
muslim jewish catholic atheist hindu layoffs merger

name names age dob born birthday gender sex address street city country postcode zip phone mobile
tel fax email e-mail mail contact salary income rent pay price cost total amount balance account
card cvv iban ssn passport pin code otp password passwd pass pwd passcode passphrase secret token
key apikey auth authorization login username wifi diagnosis symptoms medication medications dose
allergies condition history religion occupation employer job status result results reason note
notes update edit ps todo tip example step summary subject re from cc bcc date time sent location
title description question answer problem solution pros cons input output value type kind id url
host port path file image version run uses command message text label default args returns raises
error err warning warn info debug trace fatal critical notice exception traceback log stdout stderr
else try except finally case public private protected class def let var const http https
"""

_GIVEN_NAMES = """
aaron abdul adam ahmed aidan aisha alan alex alexander alexandra ali alice alicia alison amanda
amara amelia amir amit amy ana andre andrea andrew andy angela anita anja ann anna anne anthony
antonio arjun ashley barbara ben benjamin beth bill bob brandon brenda brian bruno carl carla
carlos carmen carol caroline catherine charles charlie charlotte chen chloe chris christina
christine christopher claire clara colin craig dan dana daniel daniela danny dave david deborah
deepak dennis diana diane diego dmitri donna dylan ed eduardo edward elena eli elizabeth ella ellen
emily emma eric erik erin ethan eva eve fatima felix fernando fiona francesca frank gabriel gary
george giulia grace greg hana hannah hans harry hassan heather helen henry hiro holly hugo ian
ibrahim ines ingrid isaac isabel isabella ivan jack jacob jake james jamie jan jane janet jason
javier jean jeff jen jennifer jenny jeremy jess jessica jill jim jo joan joanna joao joe johan john
jon jonas jonathan jordan jorge jose joseph josh joshua juan julia julian julie justin kai karen
karim kate katherine katie keith kelly ken kenji kevin kim kofi kyle lars laura lauren leah lee
leila lena leo li liam lily linda lisa liz louise luca lucas lucia lucy luis luke maja marco marcus
margaret maria marie mario mark marta martin mary matt matthew max maya meg megan mei melissa mia
michael michelle miguel mike mohamed mohammed molly monica morgan muhammad nadia nancy naomi
natalie natasha nathan neha neil nick nicole nina noah noor nora olga oliver olivia omar oscar owen
pablo pat patricia patrick paul paula pedro pete peter phil pierre priya rachel rahul raj ravi
rebecca ricardo richard rita rob robert robin rosa ruth ryan sally sam samantha samir samuel sandra
sanjay sara sarah scott sean sergei sharon simon sofia sophia sophie stefan stephanie stephen steve
steven sue susan sven tanya tara taylor theo thomas tim tina tom tomas tony tyler vanessa victor
victoria vikram wei wendy will william yuki yusuf zara zoe
"""

_SURNAMES = """
adams ahmad allen alvarez anderson andersson bailey baker becker bell bennett brooks brown campbell
carter chan chang choi clark clarke cohen collins cooper costa cruz davies davis diaz doe dubois
edwards evans fernandez ferrari fischer flores garcia gomez gonzalez green gupta hall hansen harris
hernandez hill huang hughes ivanov jackson jensen johnson jones kaur khan kowalski kumar lewis lin
liu lopez martinez meyer miller mitchell moore morales morris muller murphy nelson nguyen novak
o'brien o'connor okafor ortiz park parker patel perez phillips ramirez reed reyes rivera roberts
robinson rodriguez rogers rossi ruiz sanchez santos sato schmidt schneider shah sharma silva singh
smith stewart sullivan suzuki tanaka thompson torres tran turner walker walsh wang watson weber
white williams wilson wong wood wright wu yang yilmaz young zhang
"""

_ROLE_WORDS = """
the and or of sir madam customer customers service services support care help helpdesk desk sales
billing accounts finance hr hiring manager recruiter recruitment admin office department ops
external guest colleague colleagues friend friends valued member user client landlord doctor
"""

_RELATIONS = "me you them mum mom mama dad papa grandma grandpa nan sis bro wife husband boss"
_TITLES = "mr mrs ms miss dr prof sir aunt auntie uncle"

NEVER_IN_A_NAME = frozenset(_NEVER_IN_A_NAME.split())
GIVEN_NAMES = frozenset(_GIVEN_NAMES.split())
SURNAMES = frozenset(_SURNAMES.split())
RELATIONS = frozenset(_RELATIONS.split())
ROLE_WORDS = frozenset(_ROLE_WORDS.split())
TITLES = frozenset(_TITLES.split())
