-- An arcade entry's merit becomes its score times 2^32, less the milliseconds that it took.
-- Earlier entries have no time, and count as the slowest.
UPDATE rankings SET merit = merit * 4294967296 - 4294967295 WHERE board NOT LIKE 'case/%';
