set -e
head -c 30 /dev/urandom | base64 >"$STATE/key"
# Debian's modules belong to Debian's Python, whichever leads the PATH.
django='/usr/bin/python3 -B -m django'
$django migrate --settings settings
$django shell --settings settings -c '
import os
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group, User
from django.contrib.flatpages.models import FlatPage
User.objects.create_superuser("admin", "admin@example.test", os.environ["PASSWORD"])
EmailAddress.objects.create(user_id=1, email="admin@example.test", primary=True, verified=True)
EmailAddress.objects.create(user_id=1, email="second@example.test", verified=True)
EmailAddress.objects.create(user_id=1, email="third@example.test")
User.objects.create_user("bob", "bob@example.test")
for name in ["Editors", "Readers"]:
    Group.objects.create(name=name)
FlatPage.objects.create(url="/about/", title="About", content="Apples").sites.add(1)'
