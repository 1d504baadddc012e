// title: Which organisations were party to several accidents?
// title_zh: 哪些单位涉及多起事故？
// topic: action
// note: Being a party is no fault; `faulted_in` counts the accidents in which a report blames it.
// note_zh: 涉及事故不等于负有责任；faulted_in 为报告认定其有过错的事故数。
// param min_accidents = 2
// param top = 15
MATCH (party:Organization:CraneKg)-[:PARTY_TO]->(accident:Accident:CraneKg)
WITH party, count(*) AS accidents, sum(accident.deaths) AS deaths WHERE accidents >= $min_accidents
WITH party, accidents, deaths ORDER BY accidents DESC, party.uid LIMIT $top
OPTIONAL MATCH (party)<-[:FAULTS]-(evidence:Evidence:CraneKg) WHERE evidence.status IN ['present', 'probable']
RETURN party.name AS name, accidents, count(DISTINCT evidence.owner) AS faulted_in, deaths
ORDER BY accidents DESC, name
// picture
MATCH path = (party:Organization:CraneKg)-[:PARTY_TO]->(:Accident:CraneKg)
WITH party, collect(path) AS paths WHERE size(paths) >= $min_accidents
RETURN paths ORDER BY size(paths) DESC, party.uid LIMIT $top
