// title: Which chains of two or three links to an accident are heaviest?
// title_zh: 哪些两到三环的致因链权重最大？
// topic: chains
// note: `whole` counts the accidents that state every link; at 0 the chain is spliced from different accidents. `kg chains` searches longer ones.
// note_zh: whole 为载明全部环节的事故数；为 0 表示该链由不同事故拼接而成。kg chains 可搜索更长的链。
// param top = 10
MATCH chain = (:Risk:CraneKg) (()-[links:CAUSES]->(:CraneKg)){2,3} (:AccidentType:CraneKg)
WITH chain, [node IN nodes(chain) | node.code] AS path, reduce(total = 0, link IN links | total + link.weight) AS weight
ORDER BY weight DESC, path LIMIT $top
WITH chain, path, weight, head(nodes(chain)) AS first
RETURN path, [node IN nodes(chain) | node.name] AS names, [node IN nodes(chain) | node.name_zh] AS names_zh, weight,
  COUNT {
    MATCH (first)-[:CAUSE_IN]->(:Link:CraneKg {effect: path[1]})<-[:HAS_LINK]-(accident:Accident:CraneKg)
    WITH [(accident)-[:HAS_LINK]->(link:Link:CraneKg) | [link.cause, link.effect]] AS stated
    WHERE all(at IN range(2, size(path) - 1) WHERE [path[at - 1], path[at]] IN stated)
    RETURN 1
  } AS whole
ORDER BY weight DESC, path
// picture
MATCH chain = (:Risk:CraneKg) (()-[links:CAUSES]->(:CraneKg)){2,3} (:AccidentType:CraneKg)
RETURN chain
ORDER BY reduce(total = 0, link IN links | total + link.weight) DESC, [node IN nodes(chain) | node.code] LIMIT $top
