"""Words so usual in English or in programs that a name made of them alone identifies nothing."""

_ENGLISH = """
about above after again against ago all almost also always and another any anything are around ask away back bad based
because been before begin below best better between big both but can case change cheers come could cross customer day
dear did does done double down during each early easy else end enough even ever every face fast few find fine first
follow for forward free friday from front full give going good great had half hand hard has have hello help her here
high his hoc hour how however into its just keep kind know known large last late later least left less let level like
little live long look low made make many may maybe meeting might mind minute monday month more morning most much multi
must near need never new next non none not note nothing now off often old once one only open other our out over own part
party people per place plan please point post pre problem question quick quite rather ready real really regards right
same saturday say second see seem self send set several she short should show side sign since sincerely single slow
small some something soon sorry start step still stop sub such summary sunday sure take talk team term than thank that
the their them then there these they thing think third this those though three through thursday time today together
tomorrow too top trade true try tuesday turn two under until upon use very want was way wednesday week well were what
when where whether which while who why wide will with within without word work world would year yes yesterday yet you
your
"""
_PROGRAMMING = """
access account action active add address admin amd api app append application arg argument arm array ascii assert async
attr attribute auth auto await aws base batch bin binary bit block body bool boolean branch break buffer bug build built
button byte cache call callback catch char check child class clean clear cli click client close cloud code color column
com command comment commit component config configuration connect connection console const content context continue copy
core count create css csv current cve data database date debug decode def default define delete deploy description dev
dict dir directory doc docker document domain element email empty enable encode entry env environment equal error event
example except exception exec exist exit expect export fail false fetch field file filter finally fix flag float form
format found func function get git github gitlab global gmail google graph group handle hash head header home hook host
html http https hub image import index info init inner input insert install instance int integer interface internal
invalid io ios ipv iso issue item iter java job join json key kwargs lab label len length lib limit line link linux list
listen load local localhost lock log logger login loop mac mail main manager map master match max member merge message
meta method min mode model module name net network node npm null num number oauth object offset option order org output
package page param parameter parent parse pass password patch path payload pip plugin pointer pool port postgre print
private process prod production project property public pull push put python query queue raise range rate react read
readme record ref release remote remove render repo request require reset resolve response result retry return rfc role
root route row run runtime save schema script search secret select server service session setting setup sha size sock
socket sort source sql src stack staging state static status std stderr stdin stdout store str stream string struct
style super switch sync syntax system table tag target task temp template test text thread throw timeout timestamp title
tmp todo token tool total trace traceback type uint undefined unit update upload uri url user username utc utf util uuid
valid validate value var version view void wait warn warning web window write www xml yaml yield zero
"""
COMMON_WORDS = frozenset((_ENGLISH + _PROGRAMMING).split())
