set -e
folders=$PWD/folders.php
cd "$STATE"
mkdir -p conf/tpl/dokuwiki data
(cd data && mkdir attic cache index locks log media media_attic media_meta meta pages tmp)
(cd /etc/dokuwiki && cp acronyms.conf entities.conf interwiki.conf mime.conf scheme.conf smileys.conf wordblock.conf \
  dokuwiki.php license.php mediameta.php plugins.php plugins.required.php "$STATE/conf")
hash=$(php -r 'echo password_hash(getenv("PASSWORD"), PASSWORD_BCRYPT, ["cost" => 4]);')
cat >conf/users.auth.php <<END
admin:$hash:admin:admin@example.test:admin,user
bob:$hash:bob:bob@example.test:user
eve:$hash:eve:eve@example.test:user
END
printf '*\t@ALL\t1\n*\t@user\t8\n' >conf/acl.auth.php
echo '<?php $conf["savedir"] = getenv("STATE") . "/data";' >conf/local.protected.php
cat >conf/local.php <<'END'
<?php
$conf['title'] = 'Orchard';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
// With this on, no account can be deleted: the form misspells its password field.
$conf['profileconfirm'] = 0;
$conf['subscribers'] = 1;
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
$conf['mailfrom'] = 'wiki@example.test';
END
printf '[replacements]\n__site_width__ = "70em"\n' >conf/tpl/dokuwiki/style.ini
echo '%PDF-1.4' >data/media/manual.pdf
printf '====== Start ======\nApples.' >"$TMPDIR/start.txt"
php -d auto_prepend_file="$folders" /usr/share/dokuwiki/bin/dwpage.php -u admin commit -m Created "$TMPDIR/start.txt" start
php -d auto_prepend_file="$folders" /usr/share/dokuwiki/bin/indexer.php
