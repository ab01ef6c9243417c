import { Lexicon } from './lexicon.js';

const FIELD_TERMS = {
  password: `*password*, *passwd*, *passphrase*, pass phrase, pass word, passcode, *pwd*, pw, pass, psw, pswd, passw
    *passwort*, *kennwort*, mot de passe, motdepasse, mdp, contraseña, contrasena, clave, senha, palavra passe
    parola d ordine, *wachtwoord*, hasło, hasła, парол*, şifre*, parola, *lösenord*, adgangskode, passord, salasana
    heslo, jelszó, kata sandi, mật khẩu, κωδικός πρόσβασης, סיסמה, كلمة المرور, كلمة السر, رمز عبور, รหัสผ่าน
    パスワード, 暗証番号, 密码, 密碼, 口令, 비밀번호, 암호`,

  /** Secrets other than passwords and cards. */
  secret: `otp, totp, hotp, mfa, tfa, fa code, one time code, one time pass*, one time pin, onetimecode, two factor
    verification code, authentication code, authenticator, auth code, sms code, login code, recovery code*, backup code*
    scratch code*, secret phrase, wallet seed, frase secreta, phrase secrète, geheime phrase, frase di recupero, herstelzin
    мнемони*, фраза восстановления, リカバリーフレーズ, シードフレーズ, 복구 구문
    digit code, pin, secret, api key, apikey, private key, access token, api token, auth token, personal access
    recovery phrase, seed phrase, seed words, recovery words, recovery key, mnemonic, backup phrase, security answer
    two step, webhook url, signing key, encryption key, access key, wiederherstellungsphrase, wiederherstellungscode
    phrase de récupération, frase de recuperación, frase semilla, frase de recuperação, сид фраза, 助记词
    einmalcode, einmalpasswort, bestätigungscode, sicherheitscode, tan, code de vérification, code à usage unique
    código de verificación, código de verificação, codice di verifica, verificatiecode, kod weryfikacyjny, kod sms
    код подтверждения, одноразов*, код из смс, код из sms, код підтвердження, doğrulama kodu, engångskod
    verifieringskod, رمز التحقق, 認証コード, 確認コード, ワンタイム, 验证码, 驗證碼, 인증번호, 인증 코드`,

  card: `card number, cardnumber, card no, card num, cardno, cardnum, cc number, cc num, ccnum*, cc no, ccno, credit card
    creditcard, debit card, *cvv*, *cvc*, csc, card code, card security, card verification, cc exp*, card exp*, cc cid
    *kartennummer*, kartenprüf*, prüfziffer, numéro de carte, numéro de la carte, cryptogramme, número de tarjeta
    número de la tarjeta, número do cartão, numero carta, numero della carta, numero di carta, kaartnummer
    creditcardnummer, numer karty, номер карты, номер картки, kart numarası, kortnummer, رقم البطاقة, カード番号
    kreditkarte*, prüfnummer, número do cartao, código de seguridad de la tarjeta, card id, card identification
    číslo karty, kártyaszám, kortnr, номер банковской карты, セキュリティコード, 卡号, 卡號, 카드번호, 카드 번호`,

  /** Card data only beside a card number. */
  expiry: `exp, expir*, exp month, exp year, mm yy, valid thru, security code, code de sécurité, código de seguridad, código de segurança, codice di sicurezza
    beveiligingscode, kod zabezpieczający, код безопасности, güvenlik kodu, säkerhetskod, 安全码
    ablauf*, gültig bis, caducidad
    vencimiento, validade, scadenza, vervaldatum, ważności, срок действия, 有効期限, 有效期, 유효기간`,

  email: `*email*, e mail*, mail, courriel, correo, e post*, epost*, eposta, почт*, пошт*, البريد, メール, 邮箱, 郵箱, 邮件
    이메일`,

  user: `*username*, user name, user, userid, login, nick*, benutzer*, identifiant, utilisateur, usuario, utente
    gebruiker*, użytkownik*, логин, пользовател*, логін, kullanıcı*, användar*, المستخدم, ユーザー, 用户名, 帐号, 账号, 아이디`,

  person: `name, *firstname*, *lastname*, surname, fname, lname, fullname, author, vorname, nachname, nom, prénom, nombre
    apellido*, nome, cognome, naam, voornaam, achternaam, imię, nazwisko, имя, фамилия, прізвище, soyad*, namn, الاسم
    名前, 氏名, 姓名, 이름`,

  phone: `*phone*, tel, mobile, telefon*, telefoon*, teléfono, телефон*, الهاتف, 電話, 电话, 手机, 전화`,

  message: `*message*, msg, *comment*, subject, enquiry, inquiry, question, nachricht, betreff, kommentar, sujet, mensaje
    asunto, comentario, mensagem, assunto, messaggio, oggetto, bericht, onderwerp, wiadomość, treść, сообщени*
    комментари*, повідомлення, mesaj*, meddelande, رسالة, 内容, 本文, 留言, 내용`,

  query: `q, s, qs, qt, kw, query, *keyword*, key word*, term, terms search, *search*, *suchbegriff*, stichwort, mot clé
    mots clés, palabra clave, palabras clave, palavra chave, parola chiave, trefwoord*, słowo kluczowe, запрос
    ключев*, anahtar kelime, sökord, キーワード, 关键字, 关键词, 검색어`,

  /** How a list is shown. */
  listing: `sort*, order by, orderby, per page, perpage, page size, per seite, range, period, year, month, end date
    start date, to date, from date, view, show, display, sortuj, trier, ordenar, sortier*, pagesize, limit, page
    paged, offset, filter*, categor*, cat, min price, max price, price min, price max, date from, date to, radius
    distance, сортир*, 並び, 排序, 정렬`,

  quantity: `qty, *quantity*, menge, anzahl, quantité, qte, cantidad, quantidade, quantità, aantal, ilość, количество
    кількість, adet, antal, الكمية, 数量, 수량`,

  amount: `amount, betrag, montant, importe, monto, importo, bedrag, kwota, сумма, сума, tutar, belopp, المبلغ, 金額, 金额, 금액`,

  payee: `iban, payee, beneficiary, routing number, sort code, to account, recipient account, empfänger, bénéficiaire
    beneficiario, begunstigde, получател*, 振込先, 收款`,

  payment: `payment method, payment type, payment option, payment token, payment intent, payment gateway, stripe token
    paymentmethod, braintree, zahlungsart, zahlungsmethode, moyen de paiement, mode de paiement, método de pago
    forma de pago, forma de pagamento, metodo di pagamento, betaalmethode, metoda płatności, способ оплаты, 支払い方法
    支付方式, 결제 수단`,

  remember: `remember*, keep me, stay signed, stay logged, autologin, persistent, angemeldet bleiben, se souvenir
    recordarme, recuérdame, lembrar, ricordami, onthoud*, zapamiętaj, запомнить, beni hatırla`,

  repeat: `confirm*, repeat, retype, re type, again, re enter, wiederhol*, bestätig*, repetir, repita, ripeti, conferma
    herhaal, powtórz, повтор*, подтвер*, tekrar, 確認, 确认`,

  captcha: `*captcha*, anti spam, antispam, characters you see, text in the image, code shown, с картинки`,

  trap: `*honeypot*, honey pot, honey*, hp, hpot, bot field, fake, dummy, botfield, bot check, botcheck, bottest
    gotcha, spam trap, spamtrap, leave this field, leave this blank, leave this empty, leave this box, do not fill
    don t fill, should be left unchanged, should be left blank, if you are human, if you are a human
    if you re human, feld leer, nicht ausfüllen, ne pas remplir, laissez ce champ vide, no rellenar, no rellene
    deja este campo, deje este campo, não preencha, non compilare, niet invullen, laat dit veld leeg, nie wypełniaj
    не заполня*, оставьте это поле пустым, 入力しないで, 请勿填写`,

  /** Boxes whose text is run. */
  code: `*sql*, statement, command, cmd, shell, script, console, terminal, cypher, sparql, graphql, php code`,
} as const;

export type FieldNoun = keyof typeof FIELD_TERMS;

/** What a control's name or label says that it holds. */
export const FIELD_NOUNS = new Lexicon<FieldNoun>({
  ...FIELD_TERMS,
  nothing: `password hint, password question, password length, password policy, password expir*, boarding pass
    season pass, day pass, pass type, pass rate, pin code area, secret question, credit card type, credit card holder
    credit card name, name on credit card, gift card number, loyalty card number, library card number, honeymoon*`,
});

const STAKE_TERMS = {
  /** Taking one of these away loses nothing. */
  replaceable: `cart*, shoppingcart*, minicart, mycart, addtocart, *basket*, bag, trolley, *wishlist*, wish list, watchlist, favorite*, favourite*, *warenkorb*
    merkzettel, merkliste, panier, favoris, carrito, cesta, favoritos, carrinho, carrello, preferiti, winkelwagen
    winkelmand*, koszyk*, избранно*, кошик*, sepet*, varukorg*, kundvagn*, カート, お気に入り, 购物车, 購物車, 收藏
    장바구니`,

  /** Removing one of these only stops it from applying, though deleting it may destroy it. */
  applied: `coupon*, voucher, promo code, discount, gift card, compare, reaction, star, follow, like, comparison
    filter, filters, selection, bookmark, vote, gutschein*, rabatt*, code promo, cupón, cupom, купон, промокод
    クーポン, 优惠券, 쿠폰`,

  /** Made again when needed. */
  derived: `cache*, transients, thumbnails, кэш*, кеш*, caché, キャッシュ, 缓存, 캐시`,

  /** What is lost when it is cleared. */
  records: `all, everything, backups, sessions, conversation*, chat, inbox, mailbox, table, comments, device, repository
    workspace, journaux, statistiche, geçmiş*, logg, logboek
     log, logs, history, statistics, stats, counter*, queue, index, data, database, messages
    notifications, entries, records, results, progress, votes, alle*, verlauf, protokoll*, statistik*, tout
    historique, journal, todo, historial, tudo, histórico, tutto, cronologia, alles, geschiedenis, histori*, все
    истори*, журнал*, 履歴, すべて, 历史, 日志, 全部, 기록`,

  /** What ends for good when it is cancelled. */
  commitment: `order, orders, booking*, reservation*, appointment*, job, jobs, ticket*, invit*, bestellung*, buchung*
    termin, commande*, réservation*, pedido*, reserva*, ordine, prenotazione, bestelling*, zamówieni*, заказ*
    замовлен*, sipariş*, beställning*, objednáv*, megrendel*, comanda, tilaus, pesanan, παραγγελ*, 注文, 予約, 订单, 訂單
    訂購, 주문, 예약`,

  /** What ends for good when it is cancelled or closed. */
  membership: `account, subscription*, membership*, plan, contract, konto, abo, mitgliedschaft, vertrag, compte
    abonnement*, cuenta, suscripción, conta, assinatura, abbonamento, аккаунт*, подписк*, акаунт*, hesab*, アカウント
    账户, 帳戶, 账号, 계정`,

  /** What is paid for when it is confirmed or completed. */
  purchase: `purchase, trade, bet, kauf, gebot, achat, compra, acquisto, aankoop, zakup*, покупк*, оплат*, satın alma*
    köp, köpet`,

  /** Says that something is about to go. */
  doomed: `be lost, be overwritten, be replaced, overwrit*, überschr*, écras*, перезапи*, want to empty, want to drop
    want to flush, want to prune, be deleted, be removed, be erased, be destroyed, be purged, be permanently deleted, be permanently removed
    gelöscht werden, wird gelöscht, werden gelöscht, entfernt werden, sera supprimé*, seront supprimé*, será eliminad*
    serán eliminad*, se eliminará*, se borrará*, será excluíd*, serão excluíd*, será removid*, verrà eliminat*
    verranno eliminat*, sarà eliminat*, wordt verwijderd, worden verwijderd, zostanie usunięt*, zostaną usunięt*
    будет удал*, будут удал*, буде видал*, silinecek*, kommer att raderas, 削除されます, 将被删除, 삭제됩니다`,

  /** Where an amount that is sent is money. */
  funds: `money, funds, деньги, transfer*, withdraw*, payment*, bid, bids, tip, tips, donation*, deposit*, wallet, wire, remit*
    überweisung*, zahlung*, virement*, paiement*, transferencia*, pago, pagos, pagamento*, bonifico, overboeking
    przelew*, перевод*, платеж*, 振込, 转账, 이체`,

  settings: `setting*, config*, pref, prefs, preference*, setup, einstellung*, paramètre*, réglage*, ajustes
    impostazioni, instellingen, ustawienia, настройк*, налаштуван*, ayarlar*, inställning*, 設定, 设置, 설정`,

  final: `permanent*, forever, for good, irreversibl*, irrevocabl*, cannot be undone, can not be undone, can t be undone
    cannot be reversed, cannot be recovered, cannot be restored, no undo, no going back, no way back, unrecoverable
    will be lost, endgültig*, unwiderruflich*, dauerhaft*, nicht rückgängig, définitiv*, irréversible
    no se puede deshacer, não pode ser desfeit*, irreversível, definitief, ongedaan, trwale, na zawsze, nieodwracaln*
    nie można cofnąć, навсегда, безвозвратно, необратим*, нельзя отменить, назавжди, остаточно, kalıcı*, geri alınamaz
    kan inte ångras, نهائي*, لا يمكن التراجع, 完全に, 元に戻せません, 取り消せません, 永久, 彻底, 无法撤销, 不可恢复
    无法恢复, 영구, 되돌릴 수 없`,

  undoable: `moved to the trash, moved to trash, moved to the bin, moved to the recycle bin, can be restored, can restore
    can be undone, can undo, can be recovered, in den papierkorb, wiederhergestellt werden kann, dans la corbeille
    a la papelera`,

  charged: `will be charged, will be billed, will be debited, we will charge, we ll charge, you ll be charged, order total
    total due, amount due, total to pay, grand total, gesamtbetrag, gesamtsumme, total à payer, total a pagar
    totale ordine, te betalen, do zapłaty, к оплате`,
} as const;

export type Stake = keyof typeof STAKE_TERMS;

/** What the words around an operation say is at stake. */
export const STAKES = new Lexicon<Stake>({
  ...STAKE_TERMS,
  nothing: `configurator, carte*, carta*, cartão, cartel*, carto*, cartridge*, cartella, basketball, follower*
    wastebasket*, waste basket*
    permanent link, permanent address, permanent redirect`,
});
