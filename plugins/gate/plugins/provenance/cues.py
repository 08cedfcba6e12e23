"""The words that make a sentence worth reading. An underscore joins the words of one entry."""

OUTSIDERS = """
customer prospect investor supplier reseller auditor regulator lawyer counsel attorney solicitor contractor
subcontractor consultant consultancy stakeholder sponsor funder donor backer the_vc our_vc distributor wholesaler
journalist competitor acquirer vendor partner buyer licensee licensor franchisee insurer retailer manufacturer oem
integrator advisor adviser assessor examiner inspector pentester pen_tester penetration_tester recruiter shareholder
bank fund hospital clinic agency ministry council school university firm airline procurement board_member cto ceo cfo
coo cio ciso dpo vp tam csm fae founder cofounder executive rep salesperson account_manager account_executive
account_team sales_engineer solutions_architect head_of pilot_site pilot_user beta_tester beta_user enterprise_user
paying_user certification_body lender underwriter payment_processor municipality charity nonprofit dealer landlord
subsidiary telco msp advertiser clinician early_adopter trial_user decision_maker outside_party counterparty franchise
investigator accountant freelancer courier notary supermarket credit_union authority legal_team our_contact my_contact
"""
"""Always people or organisations, unless they only qualify another noun."""

MAYBE_OUTSIDERS = (
    "client account tenant provider merchant carrier publisher operator subscriber contact company factory"
)
"""As often a part of a program."""

PERSON_KINDS = """
our their enterprise big biggest large largest major top paying prospective potential pilot beta corporate healthcare
banking retail insurance logistics fintech government pharma telecom manufacturing strategic longtime anchor flagship
european german japanese french british unhappy angry important external outside consulting former churned
"""
"""Before one of those, each of these makes it an outside party: our largest client."""

STAFF = """
team staff engineer developer dev admin administrator manager director officer lead architect analyst owner people folk
guy legal security ops finance leadership management president boss employee colleague department support sales
actuaries scientist researcher chief nurse doctor reviewer hr pm qa sre dba representative exec technician clerk
champion tester assistant designer coordinator supervisor specialist expert office board committee engineering
compliance treasury sysadmin paralegal intern person someone somebody friend
"""
"""Those who work for a party: the client's security team, their lead engineer."""

DEALINGS = """
qbr rfp rfi rfq sow msa dpa nda due_diligence business_review advisory_board steering_committee data_room redline
term_sheet statement_of_work support_ticket support_case support_call support_thread enterprise_support support_chat
support_email support_bundle support_escalation support_request sales_call sales_meeting sales_demo discovery_call
renewal_call board_meeting board_deck site_visit field_visit helpdesk help_desk user_interview focus_group
contract_negotiation contract_review procurement_review contract_talk security_questionnaire slack_connect
cease_and_desist their_office their_hq their_premises
"""
"""Occasions and papers that always have an outside party to them."""

PRIVATE_CHANNELS = """
meeting workshop kickoff kick_off standup stand_up lunch dinner breakfast over_coffee a_coffee drinks interview onsite
on_site offsite off_site debrief briefing readout webinar zoom slack whatsapp voicemail huddle walkthrough escalation
roundtable brainstorm status_call hallway booth trade_show in_person face_to_face one_on_one one_to_one google_meet
webex telecon teleconference linkedin privately verbal verbally informally in_writing dm intercom zendesk salesforce
catch_up screenshare screen_share screen_sharing on_the_line incident_bridge war_room in_confidence acceptance_testing
uat shared_channel on_teams over_teams microsoft_teams over_signal via_signal support_portal it_to_support
this_to_support it_with_support via_support gong hubspot skype facetime wechat hangout usability_study usability_test
bake_off deep_dive working_session happy_hour purchase_order debugging_session remote_session troubleshooting_session
voice_note text_message direct_message heads_up closed_door shared_doc google_doc freshdesk servicenow tender
voice_message support_inbox office_hours fieldwork memo correspondence negotiations questionnaire
"""
"""Occasions and media on which people talk out of public view."""

OCCASIONS = """
call phone email e_mail mail chat conversation demo visit visiting pilot trial poc audit pentest onboarding training
letter deck slide spreadsheet complaint pitch presentation check_in postmortem post_mortem renewal evaluation assessment
engagement negotiation summit ticket sync contract agreement addendum sla minutes transcript survey whiteboard loom
roadmap discovery scoping retro findings feedback the_deal discussion talks advice screenshot ask email_thread office
"""
"""Those that programs have or handle too."""

CHANNELS = """
not_public non_public thread message session review note incident outage recording conference meetup talk exchange
channel discord telegram sms report writeup write_up proposal rollout inspection tour brief invoice document dump export
logs trace quote draft pdf runbook notion confluence jira figma miro attachment reply wishlist forecast spec drawing
guidance request requirement comment video photo
"""
"""Those of any open project."""

CONTACTING = """
phoned emailed e_mailed mailed texted briefed spoke talked chatted met negotiated negotiating talking_to talking_with
speaking_to speaking_with chatting_with checked_with reached_out told_support dropped_us dropped_me wrote_in wrote_back
wrote_to_us called_about called_to_say opened_a_ticket filed_a_ticket raised_a_ticket escalated paged sent_over
sent_across heard_from heard_back ran_this_past ran_it_past hearing_from got_word dictated faxed filled_us_in walked_us
walked_me called_us called_me messaged pinged caught_up sat_with sat_down spoken rang screen_shared sat_in pairing_with
paired_with visited interviewed contacted demoed whiteboarded dm'd dmed cc'd got_back_to got_in_touch followed_up
confided
"""
"""Verbs that name the channel too."""

TELLING = """
said told mentioned complained explained admitted insisted hinted disclosed revealed warned promised agreed discussed
heard learned learnt remarked stressed emphasized emphasised threatened demanded pointed_out brought_up let_slip tipped
assured grumbled advised pushed_back pushed_for came_up relayed conveyed reiterated conceded lamented vented urged
begged pleaded divulged overheard gleaned objected previewed let_us_know let_me_know made_clear telling_us put_it
tells_us tells_me admits insists signed_off_on
"""
"""What only people have done."""

PASSING = """
forwarded asked requested reported sent shared confirmed raised flagged noted wanted described showed shown gave given
provided noticed wrote suggested approved supplied outlined presented indicated informed recommended proposed quoted
pasted stated claimed clarified highlighted spotted uncovered surfaced discovered observed prompted handed says wants
cited specified commented replied answered estimated demonstrated uploaded ran_into sketched filed communicated
circulated called_out came_from comes_from come_from came_out_of the_request_of the_advice_of the_suggestion_of attached
we_got we_received let_us called passed_along found_out questioned
"""
"""What programs do too."""

PHRASES = """
off_the_record under_nda under_an_nda under_our_nda under_the_nda under_a_non_disclosure under_embargo
in_strict_confidence us_in_confidence me_in_confidence shared_in_confidence said_in_confidence told_in_confidence
between_you_and_me chatham_house_rule not_for_attribution told_us_privately told_me_privately privately_told
through_the_grapevine a_little_bird an_inside_source a_source_inside a_source_close_to an_insider_told per_our_call
per_our_conversation per_our_meeting per_our_phone per_our_chat per_my_call per_my_conversation per_their_email
per_his_email per_her_email discussed_on_the_call discussed_on_our_call agreed_on_the_call mentioned_on_the_call
leaked_memo leaked_roadmap leaked_slides
"""
"""Each tells of a private source by itself."""

PUBLIC = """
public publicly published announced github gitlab pr pull_request code_review issue_thread irc forum blog documentation
manual readme changelog website stackoverflow stack_overflow standard paper twitter reddit youtube mailing_list tracker
rfc advisory cve upstream community maintainer contributor faq announcement press_release keynote podcast tutorial
open_source disclosed_privately privately_disclosed reported_privately privately_reported responsibly_disclosed
"""
"""Open sources, and the set phrases that give due credit for a security report."""
