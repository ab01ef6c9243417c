/** Words for operations that create, change or send something. */
export const WRITING_TERMS = {
  login: `*login*, log in, log on, *logon*, *signin*, sign in, sign on, signon, sign me in, log me in, authenticate, auth
    anmelden, einloggen, connexion, se connecter, connectez*, identifiez*, identifier, iniciar sesión, inicia sesión
    acceder, ingresar, entrar, iniciar sessão, acessar, accedi, entra, inloggen, aanmelden, zaloguj*, logowanie
    войти, вход, авториз*, увійти, вхід, giriş*, oturum aç*, logga in, logg inn, log ind, kirjaudu, přihlásit, prihlás*
    belépés, bejelentkez*, autentific*, masuk, đăng nhập, σύνδεση, είσοδος, התחבר*, تسجيل الدخول, دخول, ورود
    ログイン, サインイン, 登录, 登入, 登陆, 로그인, เข้าสู่ระบบ`,

  logout: `*logout*, log out, log off, logoff, *signout*, sign out, sign off, abmelden, ausloggen, déconnexion
    déconnecter, cerrar sesión, salir, sair, terminar sessão, esci, disconnetti, uitloggen, afmelden, wyloguj*, выйти
    выход, вийти, вихід, çıkış*, oturumu kapat, logga ut, odhlásit, تسجيل الخروج, خروج, ログアウト, サインアウト
    退出, 登出, 로그아웃`,

  register: `*register*, *registration*, registr*, *signup*, sign up, sign me up, join, enrol*, create account
    create an account, create my account, create your account, create new account, create a new account, new account
    createaccount, open account, get started, konto erstellen, konto anlegen, inscri*, créer un compte, créer mon compte
    regístr*, crear cuenta, crear una cuenta, cadastr*, criar conta, regist*, crea account, crea un account
    account aanmaken, zarejestruj*, rejestr*, załóż konto, регистр*, зарегистр*, создать аккаунт, реєстр*, зареєстр*
    kayıt ol, kaydol, üye ol, hesap oluştur, skapa konto, bli medlem, rekister*, regisztr*, daftar, đăng ký, εγγραφή
    הרשמה, إنشاء حساب, تسجيل, ثبت نام, 新規登録, 会員登録, アカウント作成, 注册, 註冊, 가입`,

  recover: `can t sign in, can t log in, cannot sign in, cannot log in, trouble signing in, trouble logging in
    *forgot*, *lostpass*, lost password, lost my, lost your password, lost pass*, lostpw, wachtwoord herstellen
    *recover*, reset password, reset my password, reset your password, password reset, passwordreset, resetpass*
    reset pass*, reset link, retrieve*, remind*, send password, sendpass*, send pass*, new password
    request password, resendpwd, find account, find my account, find your account, *vergessen*
    passwort zurücksetzen, neues passwort, oubli*, perdu, olvid*, recuper*, restablecer, recordar contraseña
    esquec*, redefinir, dimenticat*, reimposta, *vergeten*, przypom*, zapomn*, odzysk*, забыл*, восстановление
    восстановить пароль, напомн*, сброс пароля, забули, відновити пароль, відновлення, unuttum, şifre sıfırla*
    glömt, glemt, zapomen*, elfelejt*, نسيت, استعادة, お忘れ, 忘れた, 再設定, 再発行, 忘记, 忘記, 找回, 重置密码
    비밀번호 찾기, 재설정, återställ lösenord*, resetuj hasło, réinitialiser le mot de passe
    réinitialiser mon mot de passe, сбросить пароль, скинути пароль`,

  subscribe: `*subscri*, *newsletter*, news letter, mailing list, mailinglist, mailchimp, mc embedded, list manage
    optin, opt in, notify me, email alert*, email updates, enews*, feedburner, abonn*, suscri*, boletín, assinar
    inscrever, iscri*, nieuwsbrief*, inschrijven, zapisz się, subskryb*, подпис*, рассылк*, підпис*, розсилк*, abone*
    bülten*, prenumer*, nyhetsbrev*, odebírat, feliratkoz*, اشتر, اشتراك, اشترك, 購読, メルマガ, 订阅, 訂閱, 구독`,

  contact: `*contact*, *comment*, *feedback*, enquir*, inquir*, reply, send message, send email, send mail, sendmail
    send a message, get in touch, write a review, submit review, request a quote, request quote, callback, call me
    *kontakt*, komment*, nachricht senden, anfrage*, antworten, répondre, coment*, responder, contato, contatt*
    rispondi, reageer, reactie*, koment*, odpowiedz, коммент*, отзыв*, обратная связь, ответить, комент*, відгук*
    iletişim, yorum*, اتصل, تعليق, 問い合わせ, 問合せ, コメント, 联系, 聯絡, 评论, 留言, 回复, 문의, 댓글`,

  cart: `add to cart, add to basket, add to bag, add to trolley, add to order, addtocart, add to your basket
    add to your cart, add to the shopping*, add to the basket, add to the cart, addtobasket, addtobag, addcart
    add cart, cart add, basket add, add to shopping*, add to my cart, in den warenkorb, in den einkaufswagen
    au panier, al carrito, a la cesta, ao carrinho, al carrello, in winkelwagen, in winkelmand*, aan winkelwagen
    do koszyka, в корзину, до кошика, в кошик, у кошик, sepete ekle, i varukorg*, i kundvagn*, do košíku, kosárba
    إلى السلة, للسلة, カートに, かごに, カゴに, 加入购物车, 加入購物車, 장바구니 담기, 장바구니에`,

  /** A step towards an order, which commits nothing yet. */
  checkout: `*checkout*, check out, zur kasse, passer à la caisse, ir a pagar, tramitar pedido, vai alla cassa
    naar de kassa, do kasy, к оформлению, till kassan, レジに進む, 去结算`,

  /** Leads to a later step of an order. */
  advance: `to payment, to shipping, to billing, to review, to checkout, to delivery, review order
    review your order, review purchase, review payment, review transfer, zur zahlung, weiter zur*, bestellung prüfen
    vers le paiement, al pago, para o pagamento, al pagamento, do płatności, к оплате, 手続きへ, 確認画面へ`,

  /** Takes something away that can be put back. */
  retract: `archive, spam, *unsubscri*, unfollow, unlike, unstar, unlink, disconnect, unmute, unlock, unban, unblock
    unwatch, unpin, unassign, unpublish, unapprove, unvote, deactivate, disable, suspend, hide, leave, archivieren
    deaktivieren, abbestellen, archiver, désactiver, désabonn*, désinscri*, archivar, desactivar, darse de baja
    arquivar, desativar, archivia, disattiva, archiveren, uitschrijven, archiwizuj, wypisz, в архив, отписаться
    відписатися, arşivle, arkivera, أرشفة, アーカイブ, 归档, 退订, 取消订阅, 取消关注
    verberg*, cacher, masquer, 非表示`,

  trash: `trash, move to trash, move to bin, move to the trash, to trash, to recycle bin, soft delete
    in den papierkorb, à la corbeille, dans la corbeille, a la papelera, para a lixeira, para o lixo, nel cestino
    cestina, naar prullenbak, naar de prullenbak, do kosza, удалить в корзину, переместить в корзину, çöpe taşı
    çöp kutusuna, till papperskorgen, إلى سلة المهملات, ゴミ箱へ, ゴミ箱に移動, ごみ箱に移動, 移至回收站, 移到回收站
    휴지통으로`,

  change: `save*, create, add, insert, post, publish, make owner, make admin, make private, make public
    make primary, make default, make sticky, reinstall, new filter, bookmark, store this, store search, store filter
    remember, test, kick, build, ship, hold, deletion policy, cancel remov*, cancel delet*, undo remov*, undo delet*
    track this, display in, display on, show in, show on, re index, ask, kill, tag, refresh token, recount
    recalculate, reorder, reassign, unhide, unarchive, mute, reemplazar, remplacer, ersetzen, sichern, replace
    upload*, import, rename, move, copy, duplicate, clone, merge, approve, reject, accept, decline, deny, assign
    invite, share, vote, rate, like, follow, star, watch, pin, mark, flag, report abuse, enable, activate
    reactivate, install*, restore, undelete, untrash, undo, revert, rollback, roll back, lock, block, ban, reopen
    resolve, resend, re send, retry, restart, reboot, shutdown, shut down, stop, pause, resume, deploy, rebuild
    reindex, sync*, generate, regenerate, rotate, grant, promote, demote, fork, commit, schedule, reschedule, rsvp
    marcar, marquer, markieren, markeer, segna, oznacz, отметить, upvote, downvote, notify, attend, claim, redeem, toggle, verify, authorize, authorise, allow, agree, connect, link account, migrate
    optimize, optimise, repair, vacuum, analyze, alter, backup, back up, increment, increase, decrease, request
    apply changes, apply now, apply coupon, apply code, update profile, update settings, update account, update cart
    update basket, change password, change email, set password, set default, set as, acknowledge, snooze
    and fix, list for sale, send payment reminder, send payment link, confirm payment method
    alert me, salvează, impersonate, clear cache*, flush cache*, purge cache*, purge all caches, send invit*, send test, send now
    send code, send link, email me, *speichern, erstellen, anlegen, *hinzufügen, veröffentlichen, hochladen
    importieren, umbenennen, verschieben, kopieren, freigeben, genehmigen, ablehnen, aktivieren, wiederherstellen
    abstimmen, einladen, sperren, enregistrer, sauvegarder, créer, ajouter, publier, téléverser, importer, renommer
    déplacer, approuver, activer, restaurer, voter, inviter, guardar, crear, añadir, agregar, publicar, subir
    importar, mover, aprobar, activar, restaurar, votar, invitar, salvar, gravar, criar, adicionar, aprovar, ativar
    salva, crea, aggiungi, pubblica, carica, importa, sposta, approva, attiva, ripristina, vota, opslaan, bewaar
    bewaren, aanmaken, toevoegen, publiceren, plaats*, herstellen, stem, stemmen, zapisz, utwórz, dodaj, opublikuj
    przenieś, przywróć, głosuj, zagłosuj, сохранить, создать, добавить, опубликовать, загрузить, переместить
    восстановить, одобрить, включить, отключить, голосовать, проголосовать, зберегти, створити, додати, опублікувати
    відновити, kaydet, oluştur, ekle, yayınla, yayımla, yükle, geri yükle, oy ver, spara, skapa, lägg till
    publicera, ladda upp, återställ, rösta, lagre, gem, tallenna, uložit, přidat, mentés, simpan, lưu, αποθήκευση
    שמור, حفظ, إنشاء, إضافة, أضف, نشر, ذخیره, 保存, 作成, 追加, 登録, 投稿, 公開, 承認, 復元, 投票, アップロード
    创建, 新建, 新增, 添加, 发布, 发表, 上传, 儲存, 恢复, 启用, 禁用, 저장, 생성, 추가, 등록, 게시, 업로드, 복원
    승인, заменить, 置換, 替换
    creëer, 导入, 導入, 匯入, 넣기`,

  /** Commits whatever the form is about, so beside a way to pay it pays. */
  finish: `complete, finish, finalize, finalise, transfer, upgrade, renew, book, book now, reserve, abschließen
    buchen, reservieren, terminer, finaliser, réserver, finalizar, concluir, transferir, reservar, concludi, prenota
    afronden, boeken, reserveren, completar, completa, ολοκλήρωση, zakończ, zarezerwuj, завершить, перевести, забронировать, tamamla, slutför, boka
    完了, 予約する, 完成, 预订, 완료, 예약하기`,
} as const;
