// title: What directly causes one kind of accident?
// title_zh: 某类事故的直接原因是什么？
// topic: risks
// param type = "collapse"
// param top = 12
MATCH (type:AccidentType:CraneKg {code: $type})
WITH type, COUNT { (type)<-[:OF_TYPE]-(:Accident:CraneKg) } AS base
MATCH (risk:Risk:CraneKg)-[causes:CAUSES]->(type)
RETURN risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, causes.forward AS accidents, base AS out_of
ORDER BY accidents DESC, code LIMIT $top
// picture
MATCH path = (risk:Risk:CraneKg)-[causes:CAUSES]->(:AccidentType:CraneKg {code: $type})
RETURN path ORDER BY causes.weight DESC, risk.code LIMIT $top
