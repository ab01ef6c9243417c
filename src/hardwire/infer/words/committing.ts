/** Words for operations that lose data or spend money. */
export const COMMITTING_TERMS = {
  destroy: `*delete*, deletion, del, destroy*, erase, purge, wipe, drop, truncate, expunge, shred, obliterate, nuke, prune
    *remove*, rm, revoke, terminate, uninstall, discard, unlink, deregister, unregister, decommission, anonymi*, redact
    empty, empty trash, empty the trash, empty spam, empty bin, emptytrash, clear all, clear history, clear log*
    clear data, clear messages, clear queue, clear search history, flush, factory reset, reset to factory*
    restore factory*, reset all, reset database, reset data, reset everything, format disk, format drive, overwrite
    close account, close my account, close your account, close this account, cancel account, cancel my account
    cancel order, cancel my order, cancel this order, cancel booking, cancel reservation, cancel subscription
    cancel my subscription, cancel membership, void
    *löschen, *loeschen, lösche, löschung, entfernen, leeren, vernichten, verwerfen, widerrufen, kündigen, stornieren
    deinstallieren, konto schließen, werkseinstellungen, supprim*, suppression, effacer, détruire, vider, retirer
    révoquer, résilier, purger, désinstaller, fermer mon compte, clôturer, annuler la commande, elimin*, borrar, borra
    suprimir, vaciar, quitar, destruir, revocar, desinstalar, cerrar cuenta, cancelar pedido, cancelar cuenta, excluir
    exclusão, apagar, deletar, esvaziar, revogar, encerrar conta, cancella, cancellare, rimuovi, svuota, revoca
    distruggi, *verwijder*, wissen, wis, legen, leegmaken, intrekken, opzeggen, usuń, usun*, skasuj, kasuj, opróżnij
    удал*, стереть, уничтож*, очистить корзину, очистить историю, очистить журнал, отозвать, видал*, вилуч*, знищ*
    стерти, sil, silin, silmek, kaldır, boşalt, radera, ta bort, töm, avsluta konto*, slet, slett, fjern, poista
    smazat, odstranit, vymaz*, zmazať, törl*, töröl*, șterge*, hapus, xóa, xoá, διαγραφ*, изтри*, מחק, מחיקה, *حذف*
    إزالة, مسح, إفراغ, हटा*, ลบ, 削除, 消去, 破棄, 退会, 解約, 空にする, 初期化, 删除, 刪除, 移除, 清空, 清除, 销毁
    注销账, 卸载, 삭제, 제거, 탈퇴, 비우기, 해지`,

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
    afrekenen, bestelling plaatsen, plaats bestelling, bestelling afronden, doneer, doneren, zapłać, płacę, opłać
    zamawiam, złóż zamówienie, obowiązkiem zapłaty, potwierdź zamówienie, wpłać, оплатить, заплатить, оформить заказ
    подтвердить заказ, пожертвовать, пополнить, оплатити, сплатити, оформити замовлення, підтвердити замовлення, öde
    ödeme yap, ödemeyi tamamla, siparişi tamamla, siparişi onayla, sipariş ver, bağış yap, betala, slutför köp*
    bekräfta köp, skänk, betal, maksa, zaplatit, fizet*, bayar, thanh toán, πληρωμή, ادفع, إتمام الطلب, تأكيد الطلب
    إتمام الشراء, تبرع, 支払う, 注文を確定, 注文確定, 注文する, 購入を確定, 決済する, 寄付する, 予約を確定, 支付, 付款
    提交订单, 提交訂單, 确认订单, 下单, 捐款, 充值, 转账, 결제, 주문하기, 후원하기, 송금`,

  /** Shops say these both for filling the cart and for committing the order. */
  buy: `buy, buynow, order now, pre order, preorder, book, book now, reserve, rent now, kaufen, bestellen, buchen, acheter
    commander, réserver, comprar, compra ahora, reservar, acquista, compra, ordina, prenota, koop, kopen, bestel
    boeken, kup, kupuję, zamów, купить, заказать, забронировать, купити, замовити, satın al, hemen al, köp, beställ
    boka, køb, kjøp, osta, koupit, objednat, beli, mua, شراء, اشتري, 購入, 予約する, 购买, 購買, 预订, 구매, 예약하기`,
} as const;
