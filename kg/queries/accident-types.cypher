// title: Which kinds of accident happen, and how severe are they?
// title_zh: 各类事故有多少，严重程度如何？
// topic: overview
WITH COUNT { (:Accident:CraneKg) } AS base
MATCH (accident:Accident:CraneKg)-[:OF_TYPE]->(type:AccidentType:CraneKg)
RETURN type.code AS code, type.name AS name, type.name_zh AS name_zh, count(*) AS accidents, base AS out_of,
  count(CASE WHEN accident.tower_crane THEN 1 END) AS tower_crane_accidents,
  sum(accident.deaths) AS deaths, sum(accident.injuries) AS injuries
ORDER BY accidents DESC, code
