<?xml version="1.0" encoding="UTF-8"?>
<XCUIElementTypeApplication elementType="2" identifier="" label="" title="Jotter" enabled="false" selected="false" x="0" y="1080" width="0" height="0">
    <XCUIElementTypeWindow elementType="4" identifier="_NS:6" label="" title="Shopping" enabled="false" selected="false" x="1100" y="500" width="700" height="480">
        <XCUIElementTypeSplitGroup elementType="64" identifier="" label="" title="" enabled="false" selected="false" x="1100" y="552" width="700" height="428">
            <XCUIElementTypeScrollView elementType="46" identifier="" label="" title="" enabled="false" selected="false" x="1100" y="552" width="200" height="428">
                <XCUIElementTypeOutline elementType="29" identifier="" label="" title="" enabled="true" selected="false" x="1100" y="552" width="200" height="428">
                    <XCUIElementTypeOutlineRow elementType="30" identifier="" label="" title="" enabled="false" selected="false" x="1100" y="552" width="200" height="28">
                        <XCUIElementTypeCell elementType="75" identifier="" label="" title="" enabled="false" selected="false" x="1110" y="552" width="180" height="28">
                            <XCUIElementTypeStaticText elementType="48" identifier="" value="Shopping" label="" title="" enabled="true" selected="false" x="1114" y="557" width="150" height="18"></XCUIElementTypeStaticText>
                        </XCUIElementTypeCell>
                    </XCUIElementTypeOutlineRow>
                    <XCUIElementTypeOutlineRow elementType="30" identifier="" label="" title="" enabled="false" selected="false" x="1100" y="580" width="200" height="28">
                        <XCUIElementTypeCell elementType="75" identifier="" label="" title="" enabled="false" selected="false" x="1110" y="580" width="180" height="28">
                            <XCUIElementTypeStaticText elementType="48" identifier="" value="Plans" label="" title="" enabled="true" selected="false" x="1114" y="585" width="150" height="18"></XCUIElementTypeStaticText>
                        </XCUIElementTypeCell>
                    </XCUIElementTypeOutlineRow>
                    <XCUIElementTypeTableColumn elementType="28" identifier="" label="" title="" enabled="false" selected="false" x="1100" y="552" width="200" height="428"></XCUIElementTypeTableColumn>
                </XCUIElementTypeOutline>
            </XCUIElementTypeScrollView>
            <XCUIElementTypeGroup elementType="3" identifier="" label="" title="" enabled="false" selected="false" x="0" y="1080" width="0" height="0">
                <XCUIElementTypeScrollView elementType="46" identifier="" label="" title="" enabled="false" selected="false" x="1300" y="552" width="500" height="428">
                    <XCUIElementTypeTextView elementType="52" identifier="_NS:41" value="Milk &amp; eggs" label="" title="" enabled="false" selected="false" x="1300" y="552" width="500" height="428"></XCUIElementTypeTextView>
                </XCUIElementTypeScrollView>
            </XCUIElementTypeGroup>
        </XCUIElementTypeSplitGroup>
        <XCUIElementTypeToolbar elementType="24" identifier="" label="" title="" enabled="true" selected="false" x="1100" y="500" width="700" height="52">
            <XCUIElementTypeCheckBox elementType="12" identifier="" value="0" label="Pin" title="" enabled="true" selected="false" x="1400" y="512" width="40" height="28"></XCUIElementTypeCheckBox>
            <XCUIElementTypeButton elementType="9" identifier="" label="Share" title="" enabled="true" selected="false" x="1450" y="512" width="40" height="28"></XCUIElementTypeButton>
            <XCUIElementTypeSearchField elementType="45" identifier="" value="" label="" title="" placeholderValue="Search" enabled="true" selected="false" x="1600" y="512" width="180" height="28"></XCUIElementTypeSearchField>
        </XCUIElementTypeToolbar>
        <XCUIElementTypeButton elementType="9" identifier="_XCUI:CloseWindow" label="" title="" enabled="true" selected="false" x="1119" y="518" width="14" height="16"></XCUIElementTypeButton>
    </XCUIElementTypeWindow>
    <XCUIElementTypeMenuBar elementType="55" identifier="" label="" title="" enabled="true" selected="false" x="0" y="0" width="1920" height="24">
        <XCUIElementTypeMenuBarItem elementType="56" identifier="" label="" title="Apple" enabled="true" selected="false" x="10" y="0" width="34" height="24">
            <XCUIElementTypeMenu elementType="53" identifier="" label="" title="" enabled="true" selected="false" x="10" y="25" width="260" height="110">
                <XCUIElementTypeMenuItem elementType="54" identifier="" label="" title="Recent Items" enabled="true" selected="false" x="10" y="30" width="260" height="22">
                    <XCUIElementTypeMenu elementType="53" identifier="" label="" title="" enabled="true" selected="false" x="270" y="25" width="240" height="60">
                        <XCUIElementTypeMenuItem elementType="54" identifier="" label="" title="Divorce papers.pdf" enabled="true" selected="false" x="270" y="30" width="240" height="22"></XCUIElementTypeMenuItem>
                    </XCUIElementTypeMenu>
                </XCUIElementTypeMenuItem>
                <XCUIElementTypeMenuItem elementType="54" identifier="" label="" title="" enabled="false" selected="false" x="10" y="52" width="260" height="11"></XCUIElementTypeMenuItem>
                <XCUIElementTypeMenuItem elementType="54" identifier="" label="" title="Restart…" enabled="true" selected="false" x="10" y="63" width="260" height="22"></XCUIElementTypeMenuItem>
                <XCUIElementTypeMenuItem elementType="54" identifier="" label="" title="Restart" enabled="true" selected="false" x="0" y="1080" width="0" height="0"></XCUIElementTypeMenuItem>
            </XCUIElementTypeMenu>
        </XCUIElementTypeMenuBarItem>
        <XCUIElementTypeMenuBarItem elementType="56" identifier="" label="" title="Note" enabled="true" selected="false" x="44" y="0" width="50" height="24">
            <XCUIElementTypeMenu elementType="53" identifier="" label="" title="" enabled="true" selected="false" x="0" y="1080" width="0" height="0">
                <XCUIElementTypeMenuItem elementType="54" identifier="" label="" title="Share" enabled="true" selected="false" x="0" y="1080" width="0" height="0"></XCUIElementTypeMenuItem>
                <XCUIElementTypeMenuItem elementType="54" identifier="" label="" title="Lock" enabled="true" selected="false" x="0" y="1080" width="0" height="0"></XCUIElementTypeMenuItem>
            </XCUIElementTypeMenu>
        </XCUIElementTypeMenuBarItem>
    </XCUIElementTypeMenuBar>
    <XCUIElementTypeMenuBar elementType="55" identifier="" label="" title="" enabled="true" selected="false" x="1700" y="0" width="30" height="24">
        <XCUIElementTypeStatusItem elementType="82" identifier="" label="" title="Jot" enabled="true" selected="false" x="1700" y="0" width="30" height="24">
            <XCUIElementTypeMenu elementType="53" identifier="" label="" title="" enabled="true" selected="false" x="1700" y="25" width="160" height="32">
                <XCUIElementTypeMenuItem elementType="54" identifier="" label="" title="Quick Note" enabled="true" selected="false" x="1700" y="30" width="160" height="22"></XCUIElementTypeMenuItem>
            </XCUIElementTypeMenu>
        </XCUIElementTypeStatusItem>
    </XCUIElementTypeMenuBar>
    <XCUIElementTypeTouchBar elementType="81" identifier="" label="" title="" enabled="false" selected="false" x="80" y="0" width="685" height="30">
        <XCUIElementTypeButton elementType="9" identifier="" label="Share" title="" enabled="true" selected="false" x="90" y="0" width="72" height="30"></XCUIElementTypeButton>
        <XCUIElementTypeButton elementType="9" identifier="" label="Emoji" title="" enabled="true" selected="false" x="170" y="0" width="72" height="30"></XCUIElementTypeButton>
    </XCUIElementTypeTouchBar>
</XCUIElementTypeApplication>
