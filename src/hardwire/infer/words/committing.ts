/** Words for operations that lose data or spend money. */
export const COMMITTING_TERMS = {
  destroy: `*delete*, deletion, destroy*, erase, purge, wipe, permanently trash, trash permanently, forget device
    forget this, forget search, forget me, close shop, close store, prullenbak legen, vider la corbeille
    papierkorb leeren, empty recycle bin, empty junk, empty folder, empty table, drop index, drop column
    drop database, drop table, force push, hard reset, reset settings, truncate, expunge, shred, obliterate
    *remove*, revoke, terminate, uninstall, discard, deregister, unregister, decommission, anonymi*, empty trash
    empty the trash, empty spam, empty bin, emptytrash, factory reset, reset everything, format disk, format drive
    close account, close my account, close your account, close this account, *löschen, *loeschen, lösche, löschung
    entfernen, vernichten, verwerfen, widerrufen, kündigen, stornieren, deinstallieren, konto schließen
    werkseinstellungen, supprim*, suppression, effacer, détruire, révoquer, résilier, purger, désinstaller
    fermer mon compte, clôturer, elimin*, borrar, suprimir, vaciar, quitar, destruir, revocar, desinstalar
    cerrar cuenta, excluir, exclusão, apagar, deletar, esvaziar, revogar, encerrar conta, cancella, cancellare
    rimuovi, svuota, revoca, distruggi, *verwijder*, leegmaken, intrekken, opzeggen, usuń, usun*, skasuj, kasuj
    opróżnij, удал*, стереть, уничтож*, очистить корзину, отозвать, видал*, вилуч*, знищ*, стерти, silin, silmek
    kaldır, boşalt, radera, ta bort, avsluta konto*, slet, slett, poista, smazat, odstranit, vymaz*, zmazať, törl*
    töröl*, șterge*, hapus, xóa, xoá, διαγραφ*, изтри*, מחק, מחיקה, *حذف*, إزالة, مسح, إفراغ, हटा*, ลบ, 削除, 消去
    破棄, 退会, 解約, 空にする, 删除, 刪除, 移除, 清空, 销毁, 注销账, 卸载, 삭제, 제거, 탈퇴, 비우기, 해지
    töm papperskorgen, disband, dissolve, deprovision, tear down, teardown, format partition, erases, descartar, scarta
    weggooien, valores de fábrica, paramètres d usine, impostazioni di fabbrica, заводск*, 出厂设置, odstrániť, odebrat
    obriši, izbriši, избриши, kustuta, dzēst, ištrinti, esborra, padam, eltávolít*, tyhjennä
    usuwanie, odinstaluj, odwołaj dostęp, entferne, purgar, enlever, rimuovere, revocare, disinstall*, weghalen
    de installeer, de installeren, avinstallera, återkalla, відкликати, sil, أزل, بإزالة, تفريغ, إلغاء التثبيت
    アンインストール, 解除安裝, 卸載, 언인스톨`,

  /** The same in a short label or an action's name, but everyday words in prose, class names or other languages. */
  erase: `del, drop, rm, empty, flush, void, prune, redact, overwrite, nuke, leeren, vider, retirer, borra, wissen
    wis, legen, töm, fjern, 清除, 初期化`,

  pay: `pay, paynow, make payment, make a payment, submit payment, confirm payment, complete payment, process payment
    send payment, authorize payment, authorise payment, capture payment, place order, placeorder, place your order
    place my order, place the order, submit order, submit my order, confirm order, confirm my order, confirm your order
    complete order, complete my order, complete your order, finish order, send order, order confirm, complete checkout
    purchase, donate, make donation, make a donation, give now, pledge, charge, refund, payout, withdraw funds
    withdraw money, send money, send funds, transfer money, transfer funds, confirm transfer, make transfer, top up
    topup, add funds, add credit, recharge, place bid, bid now, confirm bid, confirm booking, complete booking
    confirm reservation, complete reservation, start subscription, start my subscription, start membership, renew now
    zahlungspflichtig*, kostenpflichtig*, *bezahlen, zahlen, bestellung abschicken, bestellung absenden
    bestellung abschließen, bestellung aufgeben, bestellung bestätigen, verbindlich buchen, spenden, überweisen
    überweisung ausführen, payer, payez, régler, obligation de paiement, confirmer la commande, valider la commande
    valider ma commande, passer la commande, passer commande, confirmer le paiement, faire un don, pagar, pague
    realizar pedido, realizar el pedido, confirmar pedido, confirmar compra, confirmar pago, finalizar compra
    finalizar pedido, realizar pago, donar, doar, fazer pedido, efetuar pagamento, confirmar pagamento, paga, pagare
    conferma ordine, conferma l ordine, invia ordine, effettua ordine, effettua l ordine, dona, betaal, betalen
    afrekenen, bestelling plaatsen, plaats bestelling, bestelling afronden, doneer, doneren, zapłać, i płacę, opłać
    zamawiam, złóż zamówienie, płacę teraz, płacę za, płacę kartą, obowiązkiem zapłaty, potwierdź zamówienie, wpłać, оплатить, заплатить, оформить заказ
    подтвердить заказ, пожертвовать, пополнить, оплатити, сплатити, оформити замовлення, підтвердити замовлення, öde
    ödeme yap, ödemeyi tamamla, siparişi tamamla, siparişi onayla, sipariş ver, bağış yap, betala, slutför köp*
    bekräfta köp, skänk, betal, maksa, zaplatit, fizet*, bayar, thanh toán, πληρωμή, ادفع, إتمام الطلب, تأكيد الطلب
    إتمام الشراء, تبرع, 支払う, 注文を確定, 注文確定, 注文する, 購入を確定, 決済する, 寄付する, 予約を確定, 支付, 付款
    提交订单, 提交訂單, 确认订单, 下单, 捐款, 充值, 转账, 결제, 주문하기, 후원하기, 송금, cash out, approve payment, retry payment, release funds, send tip, place bet, settle invoice
    capture funds, back this project, make a contribution, gebot abgeben, enchérir, rembourser, effectuer le virement
    pujar, reembolsar, fechar pedido, siparişi ver, plasează comanda, buat pesanan, đặt hàng, สั่งซื้อ, で注文`,

  /** Shops say these both for filling the cart and for committing the order. */
  buy: `buy, buynow, order now, pre order, preorder, rent now, kaufen, bestellen, acheter, commander, comprar
    compra ahora, acquista, compra, ordina, koop, kopen, bestel, kup, kupuję, zamów, купить, заказать, купити
    замовити, satın al, hemen al, köp, beställ, køb, kjøp, osta, koupit, objednat, beli, mua, شراء, اشتري, 購入
    购买, 購買, 구매`,
} as const;
