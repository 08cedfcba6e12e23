"""The words that make a sentence worth reading. An underscore joins the words of one entry."""

OUTSIDERS = """
customer prospect investor supplier reseller auditor regulator lawyer counsel attorney solicitor contractor
subcontractor consultant consultancy stakeholder sponsor funder donor distributor wholesaler journalist competitor
acquirer vendor partner buyer licensee licensor franchisee insurer retailer manufacturer oem integrator advisor adviser
assessor examiner pentester pen_tester recruiter shareholder bank fund hospital clinic agency ministry council school
university firm airline procurement board_member law_firm cto ceo cfo coo cio ciso vp founder cofounder executive rep
salesperson account_manager account_executive account_team sales_engineer solutions_architect head_of pilot_site
pilot_user beta_tester beta_user enterprise_user certification_body lender underwriter payment_processor municipality
charity nonprofit dealer landlord subsidiary telco msp advertiser clinician early_adopter trial_user decision_maker
outside_party counterparty franchise investigator
"""
"""Always people or organisations, unless they only qualify another noun."""

MAYBE_OUTSIDERS = "client account tenant provider merchant carrier publisher operator subscriber contact company"
"""As often a part of a program."""

PERSON_KINDS = """
our their enterprise big biggest large largest major key top paying prospective potential pilot beta corporate
healthcare banking retail insurance logistics fintech government pharma telecom manufacturing strategic longtime anchor
flagship european german japanese french british unhappy angry important consulting
"""
"""Before one of those, each of these makes it an outside party: our largest client."""

STAFF = """
team staff engineer developer dev admin administrator manager director officer lead architect analyst owner people folk
guy legal security ops finance leadership management president boss employee colleague department support sales
accountant actuaries scientist researcher chief nurse doctor reviewer hr pm qa sre dba representative exec technician
clerk champion tester assistant designer coordinator supervisor specialist expert lawyers office board committee
"""
"""Those who work for a party: the client's security team, their lead engineer."""

PRIVATE_CHANNELS = """
meeting workshop kickoff kick_off standup stand_up lunch dinner breakfast coffee drinks interview onsite on_site offsite
off_site site_visit qbr debrief briefing negotiation webinar phone zoom slack whatsapp voicemail huddle walkthrough
escalation roundtable hallway booth trade_show due_diligence in_person face_to_face one_on_one google_meet webex telecon
teleconference business_review advisory_board steering_committee linkedin rfp rfi sow msa nda privately dm intercom
zendesk salesforce helpdesk help_desk data_room catch_up screenshare screen_share on_the_line incident_bridge war_room
in_confidence acceptance_testing uat redline term_sheet statement_of_work their_office their_hq shared_channel on_teams
over_teams microsoft_teams on_signal over_signal support_ticket support_case support_portal with_support gong hubspot
skype facetime wechat hangout focus_group usability_study usability_test field_visit bake_off deep_dive working_session
happy_hour purchase_order voice_note text_message direct_message heads_up closed_door shared_doc their_site
their_premises freshdesk servicenow tender voice_message support_inbox bridge_call
"""
"""Occasions and media on which people talk out of public view."""

CHANNELS = """
call email e_mail mail thread chat message ticket session review sync note audit incident outage pilot trial poc demo
onboarding training survey letter memo deck slide spreadsheet contract questionnaire transcript recording screenshot
conversation discussion feedback complaint conference summit meetup visit pitch presentation check_in retro postmortem
post_mortem renewal evaluation assessment pentest engagement correspondence talk exchange channel discord telegram sms
report writeup write_up proposal roadmap rollout inspection tour minutes brief invoice document dump export logs sla
agreement addendum quote draft pdf runbook discovery notion confluence jira internal unreleased confidential loom figma
miro whiteboard attachment reply wishlist findings forecast spec drawing
"""
"""Channels, events and papers that may equally be public, or technical."""

CONTACTING = """
phoned emailed e_mailed texted briefed spoke talked chatted met_with negotiated negotiating talking_to talking_with
speaking_to speaking_with chatting_with checked_with reached_out wrote_in escalated paged sent_over sent_across
heard_from heard_back dictated faxed passed_along passed_on filled_us_in walked_us walked_me called_us called_me
let_us_look messaged pinged caught_up sat_with sat_down spoken rang screen_shared sat_in pairing_with paired_with
"""
"""Verbs that name the channel too."""

TELLING = """
said told mentioned complained explained admitted insisted hinted disclosed revealed confided warned promised agreed
discussed heard learned learnt remarked stressed emphasized emphasised threatened demanded pointed_out brought_up
let_slip put_it tipped assured grumbled advised pushed_back came_up demoed relayed conveyed reiterated conceded lamented
vented urged begged pleaded divulged overheard gleaned objected previewed
"""
"""What only people have done."""

PASSING = """
we_got we_received forwarded asked requested reported sent shared confirmed raised flagged noted wanted described showed
shown gave given provided found noticed saw seen wrote suggested approved signed_off supplied outlined presented
indicated informed recommended proposed quoted pasted stated claimed clarified highlighted spotted uncovered surfaced
discovered observed prompted handed hit came ran kept brought took made had says wants needs copied taken lifted pulled
gathered cited specified commented replied answered estimated demonstrated uploaded attached picked_up ran_into meant
sketched traced let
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

HARMLESS = "disclosed_privately privately_disclosed reported_privately privately_reported responsibly_disclosed"
"""Set phrases that are made of cues, and give due credit."""
