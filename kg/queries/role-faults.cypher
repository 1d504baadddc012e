// title: What is each kind of party faulted for?
// title_zh: 各类参建单位因何被追责？
// topic: action
// param top = 20
MATCH (party:Organization:CraneKg)<-[:FAULTS]-(evidence:Evidence:CraneKg)-[said:MENTIONS]->(risk:Risk:CraneKg)
WHERE said.status IN ['present', 'probable']
MATCH (party)-[part:PARTY_TO]->(accident:Accident:CraneKg {key: evidence.owner})
WITH part.role AS role, risk, count(DISTINCT accident) AS accidents ORDER BY accidents DESC, role, risk.code LIMIT $top
RETURN role, risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, accidents,
  COUNT { MATCH (:Organization:CraneKg)-[:PARTY_TO {role: role}]->(a:Accident:CraneKg) RETURN DISTINCT a } AS out_of
ORDER BY accidents DESC, role, code
