// title: Which risks feed each other in a loop, and where is each loop weakest?
// title_zh: 哪些风险构成闭环，最薄弱的一环在哪里？
// topic: chains
// note: Loops of three or four links, whose links may come from different accidents. `kg cycles` searches longer ones.
// note_zh: 三到四环的闭环，各环节可能来自不同事故。kg cycles 可搜索更长的闭环。
// param top = 10
MATCH (first:Risk:CraneKg)
MATCH loop = (first) (()-[links:CAUSES]->(next:Risk:CraneKg) WHERE next.code >= first.code){3,4} (first)
WITH loop, links, [node IN nodes(loop) | node.code] AS path,
  reduce(total = 0, link IN links | total + link.weight) AS weight
ORDER BY weight DESC, path LIMIT $top
WITH loop, path, weight, head(nodes(loop)) AS first,
  reduce(least = links[0], link IN links | CASE WHEN link.weight < least.weight THEN link ELSE least END) AS weakest
RETURN path, [node IN nodes(loop) | node.name] AS names, [node IN nodes(loop) | node.name_zh] AS names_zh, weight,
  startNode(weakest).code + ' → ' + endNode(weakest).code AS weakest_link,
  COUNT {
    MATCH (first)-[:CAUSE_IN]->(:Link:CraneKg {effect: path[1]})<-[:HAS_LINK]-(accident:Accident:CraneKg)
    WITH [(accident)-[:HAS_LINK]->(link:Link:CraneKg) | [link.cause, link.effect]] AS stated
    WHERE all(at IN range(2, size(path) - 1) WHERE [path[at - 1], path[at]] IN stated)
    RETURN 1
  } AS whole
ORDER BY weight DESC, path
// picture
MATCH (first:Risk:CraneKg)
MATCH loop = (first) (()-[links:CAUSES]->(next:Risk:CraneKg) WHERE next.code >= first.code){3,4} (first)
RETURN loop
ORDER BY reduce(total = 0, link IN links | total + link.weight) DESC, [node IN nodes(loop) | node.code] LIMIT $top
