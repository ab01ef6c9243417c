set -e
cd "$STATE"
php -r 'echo password_hash(getenv("PASSWORD"), PASSWORD_BCRYPT, ["cost" => 4]);' >password
sqlite3 shop.db "
CREATE TABLE fruit (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, stock INTEGER);
CREATE TABLE notes (id INTEGER PRIMARY KEY, body TEXT);
CREATE INDEX fruit_name ON fruit (name);
CREATE VIEW stocked AS SELECT name FROM fruit WHERE stock > 0;
CREATE TRIGGER noted AFTER INSERT ON notes BEGIN SELECT 1; END;
INSERT INTO fruit (name, stock) VALUES ('apple', 3), ('pear', 0);
INSERT INTO notes (body) VALUES ('Buy quinces');"
