set -e
cd "$STATE"
echo "$PASSWORD" >password
mkdir databases
sqlite3 databases/sad.db "
CREATE TABLE frukty (id INTEGER PRIMARY KEY, name TEXT NOT NULL, stock INTEGER);
CREATE TABLE zametki (id INTEGER PRIMARY KEY, body TEXT);
CREATE INDEX frukty_name ON frukty (name);
CREATE VIEW zapas AS SELECT name FROM frukty WHERE stock > 0;
CREATE TRIGGER otmetka AFTER INSERT ON frukty BEGIN SELECT 1; END;
INSERT INTO frukty (name, stock) VALUES ('яблоко', 3), ('груша', 0);
INSERT INTO zametki (body) VALUES ('Купить айву');"
